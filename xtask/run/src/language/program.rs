//! Something that is ready to run, afresh or in its looping driver.
//!
//! Starting an interpreter takes longer than a small case does. So `COMMAND --loop FOLDER` prints
//! `ready`, and then takes lines of arguments, with tabs between. For each it runs from clean
//! state, from `FOLDER/in` to `FOLDER/out`, and prints `done STATUS`.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use itertools::{Itertools, chain};
use tempfile::TempDir;

use super::origin::Origin;
use super::{Files, Function, Language};
use crate::process::{self, Bounds, CannotStart, Conversation, Job, Run, scratch};

const BATCH: Bounds = Bounds::generous(Duration::from_millis(300));
const LOOP_START: Bounds = Bounds::generous(Duration::from_secs(30));

pub struct Program {
    command: Vec<OsString>,
    pub(super) folder: PathBuf,
    /// If it is confined: where it may write, besides its folder.
    pub(super) writable: Option<Vec<OsString>>,
    pub(super) files: Files,
    pub(super) origin: Option<Origin>,
    /// How it is called, if it is a function and does not read standard input.
    pub function: Option<Function>,
    pub language: Option<Language>,
    /// What its compiler said.
    pub warnings: String,
    loops: AtomicBool,
    /// Whether its loop takes many jobs in one request, as that of a crate does.
    takes_batches: AtomicBool,
    idle_loops: Mutex<Vec<Loop>>,
    _temporary: Option<TempDir>,
}

struct Loop {
    conversation: Conversation,
    folder: TempDir,
}

impl Program {
    /// A command that runs in the user's folder.
    pub fn new(command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            command: command.into_iter().map_into().collect(),
            folder: ".".into(),
            writable: None,
            files: Files::default(),
            origin: None,
            function: None,
            language: None,
            warnings: String::new(),
            loops: AtomicBool::new(false),
            takes_batches: AtomicBool::new(false),
            idle_loops: Mutex::default(),
            _temporary: None,
        }
    }

    pub fn looping(self, loops: bool) -> Self {
        Self { loops: loops.into(), ..self }
    }

    pub fn batching(self, takes_batches: bool) -> Self {
        Self { takes_batches: takes_batches.into(), ..self.looping(takes_batches) }
    }

    /// As a solution to a problem that may name files.
    pub fn using(self, files: Files) -> Self {
        Self { files, ..self }
    }

    pub fn is_confined(&self) -> bool {
        self.writable.is_some()
    }

    /// The language says how to read its last words.
    pub fn written_in(self, language: &Language) -> Self {
        Self { language: Some(language.clone()), ..self }
    }

    /// The same program with these `NAME=VALUE`s. It works as long as this one lives.
    pub fn with_environment(&self, settings: impl Iterator<Item = String>) -> Self {
        Self {
            folder: self.folder.clone(),
            writable: self.writable.clone(),
            files: self.files.clone(),
            origin: self.origin.clone(),
            function: self.function.clone(),
            ..Self::new(chain!(["env".into()], settings.map_into(), self.command.clone()))
        }
    }

    pub(super) fn owning(self, folder: TempDir) -> Self {
        Self { _temporary: Some(folder), ..self }
    }

    pub fn loops(&self) -> bool {
        self.loops.load(Relaxed) && !self.files.are_used()
    }

    pub fn give_up_loop(&self) {
        self.loops.store(false, Relaxed);
    }

    /// Runs it in a fresh process.
    pub fn run(&self, arguments: &[&str], case: &str, bounds: Bounds) -> Result<Run> {
        let input = scratch::file(self.as_given(case)?.as_bytes())?;
        let (job, folder) = self.job(arguments, case)?;
        let job = Job { input: Some(input.path().into()), ..job };
        let mut run = process::run(job, bounds).map_err(|error| match &self.language {
            Some(language) if error.is::<CannotStart>() => error.context(language.advice()),
            _ => error,
        })?;
        self.put_in_users_terms(&mut run);
        folder.iter().try_for_each(|folder| self.files.collect(folder.path(), bounds, &mut run))?;
        Ok(run)
    }

    /// Every run starts here, and gets a new folder if it uses files. Its standard streams are
    /// yet to be chosen.
    pub fn job(&self, arguments: &[&str], case: &str) -> Result<(Job, Option<TempDir>)> {
        let own =
            self.files.are_used().then(|| self.files.folder(&self.folder, case)).transpose()?;
        let job = Job {
            command: chain(self.command.clone(), arguments.iter().map_into()).collect(),
            folder: own.as_ref().map_or(&*self.folder, TempDir::path).into(),
            input: None,
            output: None,
            output_apart: self.function.is_some(),
            writable: self.writable.clone(),
        };
        Ok((job, own))
    }

    /// Runs it in its loop, or afresh if it has none. A loop's figures mean little.
    pub fn run_quickly(&self, arguments: &[&str], case: &str, bounds: Bounds) -> Result<Run> {
        let Some(mut running) = self.take_loop()? else { return self.run(arguments, case, bounds) };
        let [input, output] = ["in", "out"].map(|name| running.folder.path().join(name));
        scratch::write(&input, self.as_given(case)?)?;
        let mut run = running.conversation.say(arguments.join("\t"), bounds)?;
        let reply = String::from_utf8_lossy(&run.output);
        let code = reply.strip_prefix("done ").and_then(|code| code.trim_end().parse::<u8>().ok());
        match code {
            _ if run.stop.is_some() => {}
            Some(code) => {
                run.wait_status = i32::from(code) << 8;
                run.output = fs::read(&output)?;
                // Writing over a file makes ext4 flush it, which takes longer than the case.
                fs::remove_file(input).and(fs::remove_file(output))?;
                self.idle_loops.lock().expect("no holder panics").push(running);
            }
            // The case has ended the loop, as `System.exit` does.
            None => return self.run(arguments, case, bounds),
        }
        self.put_in_users_terms(&mut run);
        Ok(run)
    }

    /// The outputs of `jobs`, each of arguments and a case, if one request to its loop gets them
    /// all. A request costs more than a tiny case does.
    pub fn run_batch(&self, jobs: &[(Vec<&str>, &str)]) -> Result<Option<Vec<String>>> {
        if !self.loops() || !self.takes_batches.load(Relaxed) {
            return Ok(None);
        }
        let job =
            |(arguments, case): &(Vec<&str>, &str)| format!("{}\n{case}\0", arguments.join("\t"));
        let run =
            self.run_quickly(&["--batch"], &jobs.iter().map(job).collect::<String>(), BATCH)?;
        // With cases as slow as that, batches gain nothing.
        if run.stop.is_some() {
            self.takes_batches.store(false, Relaxed);
        }
        let outputs =
            String::from_utf8_lossy(&run.output).split_terminator('\0').map_into().collect_vec();
        Ok(Some(outputs).filter(|outputs| run.succeeded() && outputs.len() == jobs.len()))
    }

    pub fn put_in_users_terms(&self, run: &mut Run) {
        if let Some(answer) = self.function.as_ref().and_then(|f| f.as_printed(&run.output)) {
            run.output = answer.into();
        }
        if let Some(origin) = &self.origin {
            run.errors = origin.restore(&run.errors, &self.folder);
        }
    }

    fn take_loop(&self) -> Result<Option<Loop>> {
        if !self.loops() {
            return Ok(None);
        }
        if let Some(idle) = self.idle_loops.lock().expect("no holder panics").pop() {
            return Ok(Some(idle));
        }
        let folder = scratch::folder()?;
        let mut job = Job { output_apart: false, ..self.job(&["--loop"], "")?.0 };
        job.let_write(folder.path());
        job.command.push(folder.path().into());
        let (conversation, greeting) = Conversation::start(job, LOOP_START)?;
        if greeting.output != b"ready\n" {
            self.give_up_loop();
            return Ok(None);
        }
        Ok(Some(Loop { conversation, folder }))
    }

    /// A function's driver takes a JSON list of the arguments.
    fn as_given(&self, case: &str) -> Result<String> {
        match &self.function {
            Some(function) => Ok(format!("[{}]", function.literal(case)?)),
            None => Ok(case.into()),
        }
    }
}
