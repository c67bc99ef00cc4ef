//! The flags.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::prelude::*;

use crate::Limits;
use crate::draw::Scale;

pub(super) const HELP: &str = "\
Arguments:
  [FILE]  The input; standard input if it is missing or `-`

Options:
      --reference         Answer with the plain solver
      --strict            Also refuse what is outside the judge's limits and guarantees
      --explain[=FORMAT]  Show why the answer is what it is: text (the default), svg or json
  -h, --help              Print this help
  -V, --version           Print the version

For `cargo xtask`, and free to change:
      --generate SHAPE    Print an input of that shape; `--generate list` names the shapes
      --size N            The size for --generate
      --seed N            The seed for the random choices

Exit status: 0 success, 1 bad input, 2 a wrong call or a job that could not be done";

#[derive(Clone, Copy)]
pub(super) enum Format {
    Text,
    Svg,
    Json,
}

pub(super) enum Job {
    Help,
    Version,
    Answer,
    Explain(Format),
    Serve(Service),
    Loop(PathBuf),
    Batch,
}

/// A job for the judge. Each has a flag.
pub(super) enum Service {
    /// Says what it can do.
    Offers,
    Generate(String),
    /// Makes a small input of any shape, in the judge's encoding.
    AnyShape,
    /// Draws an input, in the judge's encoding.
    DrawForJudge,
    /// Accepts only a legal input in the site's own form.
    Validate,
    /// Accepts only an input that could have been drawn.
    ValidateDrawn,
    /// Says what each token of an input is to the reader.
    Labels,
    /// Refuses an input that it reads only because it forgives.
    Form,
    /// Gives the reference answer, unless that is only the default.
    Oracle,
    /// Rules on an output, given the files of the input, of that output and of an answer.
    Check([PathBuf; 3]),
}

pub(super) struct Options {
    pub job: Job,
    pub file: Option<PathBuf>,
    pub reference: bool,
    pub colour: bool,
    pub limits: Limits,
    pub size: Option<usize>,
    pub scale: Scale,
    pub seed: u64,
}

impl Options {
    pub(super) fn parse(arguments: Vec<OsString>) -> Result<Self, lexopt::Error> {
        let mut options = Self {
            job: Job::Answer,
            file: None,
            reference: false,
            colour: false,
            limits: Limits::Relaxed,
            size: None,
            scale: Scale::Small(Scale::MAX),
            seed: 1,
        };
        let mut parser = lexopt::Parser::from_args(arguments);
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => return Ok(Self { job: Job::Help, ..options }),
                Short('V') | Long("version") => return Ok(Self { job: Job::Version, ..options }),
                Long("reference") => options.reference = true,
                Long("strict") => options.limits = Limits::Judge,
                Long("explain") => options.job = Job::Explain(format(&mut parser)?),
                Long("colour") => options.colour = true,
                Long("loop") => options.job = Job::Loop(parser.value()?.into()),
                Long("offers") => options.job = Job::Serve(Service::Offers),
                Long("batch") => options.job = Job::Batch,
                Long("generate") => {
                    options.job = Job::Serve(Service::Generate(parser.value()?.string()?))
                }
                Long("any-shape") => options.job = Job::Serve(Service::AnyShape),
                Long("draw-for-judge") => options.job = Job::Serve(Service::DrawForJudge),
                Long("validate") => options.job = Job::Serve(Service::Validate),
                Long("validate-drawn") => options.job = Job::Serve(Service::ValidateDrawn),
                Long("labels") => options.job = Job::Serve(Service::Labels),
                Long("form") => options.job = Job::Serve(Service::Form),
                Long("oracle") => options.job = Job::Serve(Service::Oracle),
                Long("check") => {
                    let files = [parser.value()?, parser.value()?, parser.value()?];
                    options.job = Job::Serve(Service::Check(files.map(PathBuf::from)))
                }
                Long("size") => options.size = Some(parser.value()?.parse()?),
                Long("scale") => options.scale = parser.value()?.parse()?,
                Long("seed") => options.seed = parser.value()?.parse()?,
                Value(file) if options.file.is_none() => options.file = Some(file.into()),
                _ => return Err(argument.unexpected()),
            }
        }
        if let (Job::Explain(_), Some(file)) = (&options.job, &options.file)
            && let Some(name @ ("text" | "svg" | "json")) = file.to_str()
            && !file.exists()
        {
            return Err(format!("write `--explain={name}`, with the equals sign").into());
        }
        options.file.take_if(|file| file.as_os_str() == "-");
        Ok(options)
    }
}

fn format(parser: &mut lexopt::Parser) -> Result<Format, lexopt::Error> {
    let Some(name) = parser.optional_value() else { return Ok(Format::Text) };
    match name.to_str() {
        Some("text") => Ok(Format::Text),
        Some("svg") => Ok(Format::Svg),
        Some("json") => Ok(Format::Json),
        _ => Err(format!("--explain takes text, svg or json, not {name:?}").into()),
    }
}
