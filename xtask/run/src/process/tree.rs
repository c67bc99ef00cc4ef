//! A warden's descendants, as `/proc` shows them. Without `/proc` there seem to be none.

use std::collections::BTreeMap;
use std::os::unix::fs::DirEntryExt;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, mem};

use itertools::Itertools;
use rustix::param::{clock_ticks_per_second, page_size};

/// The widest gap that a runtime leaves below a thread's stack.
const GUARD_KIB: u64 = 16;

pub(super) struct Process {
    pub id: i32,
    parent: i32,
    /// Its own, and that of the children it has collected.
    pub cpu: Duration,
    pub memory_kib: u64,
}

/// What a program is doing. Of its threads, the one that comes last here counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Activity {
    /// Or it cannot be seen.
    Sleeping,
    /// On a pipe.
    Waiting,
    Working,
}

/// With the CPU time that it has used so far.
pub(super) fn activity(warden: u32) -> (Activity, Duration) {
    let of_thread = |thread: PathBuf| {
        let [status, channel] =
            ["status", "wchan"].map(|file| fs::read(thread.join(file)).unwrap_or_default());
        let [status, channel] = [&status, &channel].map(|text| String::from_utf8_lossy(text));
        if ["State:\tR", "State:\tD"].iter().any(|state| status.contains(state)) {
            Activity::Working
        // The kernel's name for where it sleeps. Node waits for its input in `epoll`.
        } else if ["pipe", "ep_poll", "epoll"].iter().any(|name| channel.contains(name)) {
            Activity::Waiting
        } else {
            Activity::Sleeping
        }
    };
    let processes = descendants(warden);
    let busiest = processes.iter().flat_map(Process::threads).map(of_thread).max();
    (busiest.unwrap_or(Activity::Sleeping), processes.iter().map(|process| process.cpu).sum())
}

pub(super) fn descendants(warden: u32) -> Vec<Process> {
    let mut children = near().into_iter().into_group_map_by(|process| process.parent);
    let mut found = children.remove(&(warden as i32)).unwrap_or_default();
    let mut next = 0;
    while let Some(process) = found.get(next) {
        found.extend(children.remove(&process.id).unwrap_or_default());
        next += 1;
    }
    found
}

/// The processes that may descend from this one. Reading all the others at every look would take
/// a good part of a core, and none of them can ever become a descendant.
fn near() -> Vec<Process> {
    // An id may be used again, but then its folder has another inode.
    static STRANGERS: Mutex<BTreeMap<i32, u64>> = Mutex::new(BTreeMap::new());
    let mut strangers = STRANGERS.lock().expect("no holder panics");
    let known = mem::replace(&mut *strangers, BTreeMap::from([(0, 0)]));
    let mut found = Vec::new();
    for entry in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let Some(id) = entry.file_name().to_str().and_then(|id| id.parse().ok()) else { continue };
        if known.get(&id) != Some(&entry.ino()) {
            let Some(process) = Process::read(id) else { continue };
            if id as u32 == std::process::id() || !strangers.contains_key(&process.parent) {
                found.push(process);
                continue;
            }
        }
        strangers.insert(id, entry.ino());
    }
    found
}

impl Process {
    /// The fields are numbered as in proc(5). The name before them may hold spaces and brackets.
    fn read(id: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields = stat.rsplit_once(") ")?.1.split(' ').take(22).collect_vec();
        let field = |number: usize| fields.get(number - 3)?.parse::<u32>().ok();
        let tick = Duration::from_secs(1) / clock_ticks_per_second() as u32;
        Some(Self {
            id,
            parent: field(4)? as i32,
            cpu: tick * (14..=17).map(field).sum::<Option<u32>>()?,
            memory_kib: u64::from(field(24)?) * page_size() as u64 / 1024,
        })
    }

    fn threads(&self) -> impl Iterator<Item = PathBuf> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.id)).into_iter().flatten();
        threads.flatten().map(|thread| thread.path())
    }

    /// The longest that one of its threads has been ready to run while other work had the cores.
    pub(super) fn kept_waiting(&self) -> Duration {
        let waits = self.threads().filter_map(|thread| {
            let figures = fs::read_to_string(thread.join("schedstat")).ok()?;
            figures.split(' ').nth(1)?.parse().ok()
        });
        Duration::from_nanos(waits.max().unwrap_or(0))
    }

    /// The resident size of its largest stack: the main one, or a mapping just above a guard.
    pub(super) fn stack_kib(&self) -> u64 {
        let maps = fs::read_to_string(format!("/proc/{}/smaps", self.id)).unwrap_or_default();
        let mut largest = 0;
        let mut is_stack = false;
        let mut is_guard = false;
        let kib = |figure: &str| figure.trim_end_matches("kB").trim().parse().unwrap_or(0);
        for line in maps.lines() {
            if let Some(size) = line.strip_prefix("Size:") {
                is_guard &= kib(size) <= GUARD_KIB;
            } else if let Some(resident) = line.strip_prefix("Rss:").filter(|_| is_stack) {
                largest = largest.max(kib(resident));
            } else if !line.starts_with(char::is_uppercase) {
                // A mapping begins, with its addresses and its rights.
                is_stack = is_guard || line.ends_with("[stack]");
                is_guard = line.contains(" ---p ");
            }
        }
        largest
    }
}
