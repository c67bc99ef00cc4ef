//! What the program does for the judge: it generates, validates, and gives the right answer.

use std::cell::OnceCell;
use std::io::{self, Read, Write};

use fastrand::Rng;

use super::Failure;
use super::options::{Options, Service};
use super::solver::{Input, Solver};
use crate::draw::{Drawer, Drawn, Reader, Scale};
use crate::kit::Shapes;
use crate::scanner::Manner;
use crate::{Limits, Result, Scanner, problem};

/// How often a shape may come out illegal before that is reported.
const SHAPE_ATTEMPTS: usize = 20;

pub(super) struct Services<'a> {
    solver: &'a Solver,
    read: &'a Reader<'a>,
    drawer: OnceCell<Result<Drawer<'a>>>,
}

impl<'a> Services<'a> {
    pub(super) fn new(solver: &'a Solver, read: &'a Reader<'a>) -> Self {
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
            Service::Offers => return self.offer(input, out),
            Service::Generate(shape) if shape == "list" => shapes()?.names().join("\n") + "\n",
            Service::Generate(shape) => {
                shapes()?.generate(shape, options.size, seed).map_err(Failure::WrongCall)?
            }
            Service::AnyShape => self.any_shape(&*shapes()?, seed, options.scale)?.encode(),
            Service::Draw => self.draw(seed, options.scale)?.text,
            Service::DrawForJudge => self.draw(seed, options.scale)?.encode(),
            Service::Validate => self.validate(input).map(|_| String::new())?,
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

    /// Says what it can do, one thing to a line. Each line leaves at once, as the user's own code
    /// may crash or hang before the next.
    fn offer(&self, sample: &mut dyn Read, out: &mut dyn Write) -> Result<(), Failure> {
        let mut say = |line: &str| writeln!(out, "{line}").and_then(|()| out.flush());
        say("contest-io offers")?;
        if (self.solver.shapes)().is_some() {
            say("shapes")?;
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
        let input = match [0, 4, Scale::MAX].into_iter().find_map(shortest) {
            Some(drawn) => self.validate(&mut drawn.text.as_bytes())?,
            None => self.read(sample, Manner::Forgiving, Limits::Relaxed)?,
        };
        if problem::unless_default_reference(|| input.reference_answer()).is_none() {
            say("no reference")?;
        }
        Ok(())
    }

    fn any_shape(&self, shapes: &dyn Shapes, seed: u64, scale: Scale) -> Result<Drawn, Failure> {
        let mut rng = Rng::with_seed(seed);
        let cap = scale.size().try_into().unwrap_or(usize::MAX);
        let mut inputs = (0..SHAPE_ATTEMPTS).filter_map(|_| shapes.any(&mut rng, cap));
        let legal = inputs.find(|drawn| self.validate(&mut drawn.text.as_bytes()).is_ok());
        legal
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
        self.read(input, Manner::Exact, Limits::Judge)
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
