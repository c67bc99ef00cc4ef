//! What the program does for the judge: it generates, validates, and gives the right answer.

use std::cell::OnceCell;
use std::fmt::Display;
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use super::check::Ruling;
use super::failure::Failure;
use super::options::{Options, Service};
use super::solver::{Input, Solver, print, scanner_with};
use crate::draw::{Drawn, Scale};
use crate::tools::drawer::Drawer;
use crate::tools::drawer::request::Reader;
use crate::tools::hooks::Strictness;
use crate::{Generator, Limits, Result};

/// How often a shape may come out illegal before that is reported.
const SHAPE_ATTEMPTS: usize = 20;

pub(super) struct Services<'a> {
    solver: &'a Solver<'a>,
    read: &'a Reader<'a>,
    drawer: OnceCell<Result<Drawer<'a>>>,
}

impl<'a> Services<'a> {
    pub(super) fn new(solver: &'a Solver<'a>, read: &'a Reader<'a>) -> Self {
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
            self.solver
                .generator
                .ok_or_else(|| Failure::WrongCall("this problem has no shapes".into()))
        };
        let seed = options.seed;
        let text = match service {
            Service::Offers => return self.offer(input, out),
            Service::Check([input, output, _]) => return self.check(input, output),
            Service::Generate(shape) if shape == "list" => shapes()?.shapes().join("\n") + "\n",
            Service::Generate(shape) => {
                shapes()?.generate(shape, options.size, seed).map_err(Failure::WrongCall)?
            }
            Service::AnyShape => self.any_shape(shapes()?, seed, options.scale)?.encode(),
            Service::DrawForJudge => self.draw(seed, options.scale)?.encode(),
            Service::Validate => self.validate(input).map(|_| String::new())?,
            Service::ValidateDrawn => {
                self.drawer()?.check(&io::read_to_string(input)?).map(|()| String::new())?
            }
            Service::Labels => {
                let labels = self.drawer()?.labels(&io::read_to_string(input)?)?;
                labels.iter().map(|label| format!("{label}\n")).collect()
            }
            Service::Form => {
                let text = io::read_to_string(input)?;
                let read =
                    |strictness| self.read(&mut text.as_bytes(), strictness, Limits::Relaxed);
                // What the reader cannot read at all says nothing of the form.
                read(Strictness::Plain)
                    .err()
                    .filter(|_| read(Strictness::Lenient).is_ok())
                    .map_or(Ok(String::new()), Err)?
            }
            Service::Oracle => {
                let answer =
                    self.read(input, Strictness::Lenient, Limits::Relaxed)?.reference_answer();
                return print(answer.ok_or(Failure::NoReference)?, out);
            }
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    /// Says what it can do, one thing to a line. Each line leaves at once, as the user's own code
    /// may crash or hang before the next.
    fn offer(&self, sample: &mut dyn Read, out: &mut dyn Write) -> Result<(), Failure> {
        let mut say = |line: &str| writeln!(out, "{line}").and_then(|()| out.flush());
        say("contest-io offers")?;
        if self.solver.generator.is_some() {
            say("shapes")?;
        }
        if self.solver.has_check {
            say("check")?;
        }
        if self.solver.ignores_lines {
            say("ignores lines")?;
        }
        if let Ok(drawer) = self.drawer() {
            say("draws")?;
            drawer.assumptions().iter().try_for_each(|guess| say(&format!("assumes {guess}")))?;
        }
        // Only a call shows whether the reference is the default, so it gets the least work.
        let shortest = |cap| {
            let drawn = (0..8).map_while(|seed| self.draw(seed, Scale::Small(cap)).ok());
            drawn.min_by_key(|drawn| drawn.text.len())
        };
        // The least sizes may not go together, as one vertex and one edge do not.
        let mut input = match [0, 4, Scale::MAX].into_iter().find_map(shortest) {
            Some(drawn) => self.validate(&mut drawn.text.as_bytes())?,
            None => self.read(sample, Strictness::Lenient, Limits::Relaxed)?,
        };
        if input.reference_answer().is_none() {
            say("no reference")?;
        }
        Ok(())
    }

    fn check(&self, input: &Path, output: &Path) -> Result<(), Failure> {
        let unable = |file: &Path, error: &dyn Display| {
            Failure::NoRuling(format!("cannot read {}: {error}", file.display()))
        };
        let bytes = |file| fs::read(file).map_err(|error| unable(file, &error));
        let tests = self.read(&mut &bytes(input)?[..], Strictness::Lenient, Limits::Relaxed);
        let mut tests = tests.map_err(|error| unable(input, &error))?;
        match tests.check(String::from_utf8_lossy(&bytes(output)?).trim_end()) {
            Some(Ruling::Right) => Ok(()),
            Some(Ruling::Wrong(reason)) => Err(Failure::WrongOutput(reason)),
            Some(Ruling::Unable(reason)) => Err(Failure::NoRuling(reason)),
            None => Err(Failure::NoRuling("this problem has no `check`".into())),
        }
    }

    fn any_shape(&self, shapes: &dyn Generator, seed: u64, scale: Scale) -> Result<Drawn, Failure> {
        let cap = scale.size().try_into().unwrap_or(usize::MAX);
        let mut inputs = shapes.small_inputs(seed, cap).take(SHAPE_ATTEMPTS);
        let legal = inputs.find(|(text, _)| self.validate(&mut text.as_bytes()).is_ok());
        legal
            .map(|(text, size)| Drawn { text, size: Some(size as i128), is_full: false })
            .ok_or_else(|| Failure::Unable("the shapes make no input that `--strict` takes".into()))
    }

    /// The reader has taken it token by token, and must take it as a text too.
    fn draw(&self, seed: u64, scale: Scale) -> Result<Drawn, Failure> {
        let drawn = self.drawer()?.draw(seed, scale).map_err(nothing_legal)?;
        match self.validate(&mut drawn.text.as_bytes()) {
            Ok(_) => Ok(drawn),
            Err(refusal) => {
                let hint = format!("`read` refuses the input that it drew from seed {seed}");
                Err(refusal.with_hint(hint).into())
            }
        }
    }

    fn validate(&self, input: &mut dyn Read) -> Result<Box<dyn Input>> {
        self.read(input, Strictness::Exact, Limits::Judge)
    }

    fn read(
        &self,
        input: &mut dyn Read,
        strictness: Strictness,
        limits: Limits,
    ) -> Result<Box<dyn Input>> {
        (self.solver.read)(&mut scanner_with(input, strictness), limits)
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
