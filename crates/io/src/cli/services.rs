//! What the program does for the judge: it generates, validates, and gives the right answer.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use fastrand::Rng;

use super::options::{Options, Service};
use super::solver::{Input, Solver};
use super::{Failure, Streams};
use crate::draw::{Drawer, Reader};
use crate::scanner::Manner;
use crate::{Limits, Result, Scanner, problem};

/// How often a shape may come out illegal before that is reported.
const SHAPE_ATTEMPTS: usize = 20;

pub(super) struct Services<'a> {
    solver: &'a Solver,
    read: Reader<'a>,
    drawer: OnceCell<Result<Drawer<'a>>>,
}

impl<'a> Services<'a> {
    pub(super) fn new(solver: &'a Solver, read: Reader<'a>) -> Self {
        Self { solver, read, drawer: OnceCell::new() }
    }

    pub(super) fn serve(
        &self,
        service: &Service,
        options: &Options,
        input: &mut dyn Read,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let shapes = || {
            (self.solver.shapes)()
                .ok_or_else(|| Failure::WrongCall("this problem has no shapes".into()))
        };
        let seed = options.seed;
        let text = match service {
            Service::Offers => if shapes().is_ok() { "offers shapes\n" } else { "offers\n" }.into(),
            Service::Assumptions => self.drawer()?.assumptions().join("\n"),
            Service::Generate(shape) if shape == "list" => shapes()?.names().join("\n") + "\n",
            Service::Generate(shape) => {
                shapes()?.generate(shape, options.size, seed).map_err(Failure::WrongCall)?
            }
            Service::AnyShape => {
                let (shapes, mut rng) = (shapes()?, Rng::with_seed(seed));
                let mut inputs = (0..SHAPE_ATTEMPTS).filter_map(|_| shapes.any(&mut rng));
                let legal = inputs.find(|text| {
                    self.read(&mut text.as_bytes(), Manner::Exact, Limits::Judge).is_ok()
                });
                legal.ok_or_else(|| {
                    Failure::Unable("the shapes make no input that `--strict` takes".into())
                })?
            }
            Service::Draw => self.drawer()?.small(seed).map_err(nothing_legal)?,
            Service::DrawLarge => self.drawer()?.large(seed).map_err(nothing_legal)?,
            Service::Validate => {
                self.read(input, Manner::Exact, Limits::Judge).map(|_| String::new())?
            }
            Service::ValidateDrawn => {
                self.drawer()?.check(&io::read_to_string(input)?).map(|()| String::new())?
            }
            Service::Form => {
                let text = io::read_to_string(input)?;
                let read = |manner| self.read(&mut text.as_bytes(), manner, Limits::Relaxed);
                // What the reader cannot read in any manner says nothing of the form.
                read(Manner::Plain)
                    .err()
                    .filter(|_| read(Manner::Forgiving).is_ok())
                    .map_or(Ok(String::new()), Err)?
            }
            Service::Oracle => {
                let input = self.read(input, Manner::Forgiving, Limits::Relaxed)?;
                let answer = problem::unless_default_reference(|| input.reference_answer());
                format!("{}\n", answer.ok_or(Failure::NoReference)??)
            }
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    fn read(&self, input: &mut dyn Read, manner: Manner, limits: Limits) -> Result<Box<dyn Input>> {
        (self.solver.read)(&mut Scanner::new(input).in_manner(manner), limits)
    }

    fn drawer(&self) -> Result<&Drawer<'a>, Failure> {
        let drawer = self.drawer.get_or_init(|| Drawer::new(self.read));
        drawer.as_ref().map_err(|refusal| nothing_legal(refusal.clone()))
    }
}

fn nothing_legal(refusal: crate::Error) -> Failure {
    Failure::Unable(format!(
        "no legal input could be drawn from `read`, which last expected {}, and found {}. State \
         the rule with one of the scanner's readers, or write a generator",
        refusal.expected(),
        refusal.found()
    ))
}

/// The judge's loop: for each line of arguments, one call from `folder/in` to `folder/out`.
pub(super) fn serve_many(
    folder: &Path,
    requests: &mut dyn Read,
    replies: &mut dyn Write,
    call: &dyn Fn(Vec<OsString>, Streams) -> u8,
) -> io::Result<()> {
    writeln!(replies, "ready")?;
    replies.flush()?;
    for request in BufReader::new(requests).lines() {
        let arguments = request?.split_terminator('\t').map(OsString::from).collect();
        let input = &mut File::open(folder.join("in"))?;
        let status =
            call(arguments, Streams { input, out: &mut File::create(folder.join("out"))? });
        writeln!(replies, "done {status}")?;
        replies.flush()?;
    }
    Ok(())
}
