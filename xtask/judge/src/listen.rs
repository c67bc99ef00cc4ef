//! `listen`: a problem for each that the browser extension Competitive Companion sends.

use std::io::Read;
use std::net::Ipv4Addr;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use contest_grade::cli::report::tell;
use contest_page::Page;
use contest_run::process::interrupt;
use contest_run::text::shown;
use tiny_http::{Method, Request, Response, Server};

use crate::new::{Maker, create};

const LARGEST_BODY: u64 = 16 << 20;
/// How often to look for Ctrl-C.
const TICK: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// One of the ports that the extension sends to; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// Stop after the first problem
    #[arg(long)]
    once: bool,
}

/// An HTTP status, and the reason for it.
struct Refusal(u16, String);

pub(crate) fn run(options: &Options, maker: &dyn Maker) -> Result<bool> {
    let server = Server::http((Ipv4Addr::LOCALHOST, options.port))
        .map_err(|error| anyhow!("cannot listen on port {}: {error}", options.port))?;
    let address = server.server_addr();
    tell(
        "note",
        &format!("listening on {address}; press the extension's button, or Ctrl-C to stop"),
    );
    let (sender, pages) = mpsc::channel();
    // Each request has its own thread, so that a client which stalls holds up no other.
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let sender = sender.clone();
            thread::spawn(move || receive(request).and_then(|page| sender.send(page).ok()));
        }
    });
    while interrupt::check().is_ok() {
        let Ok(page) = pages.recv_timeout(TICK) else { continue };
        match page.and_then(|page| create_once(maker, &page)) {
            Ok(()) => {}
            Err(error) if options.once => return Err(error),
            Err(error) => tell("error", &format!("{error:#}")),
        }
        if options.once {
            break;
        }
    }
    Ok(true)
}

/// Creates the problem under the first name that is free, unless it was received before.
fn create_once(maker: &dyn Maker, page: &Page) -> Result<()> {
    if let Some(folder) = page.made_in(&maker.parent())? {
        bail!("this problem already exists, as {}", shown(&folder));
    }
    let mut refusal = Ok(());
    for name in page.names() {
        refusal = maker.check_name(&name);
        if refusal.is_ok() {
            return create(maker, &name, page);
        }
    }
    refusal
}

/// Answers at once, as the extension waits only half a second. What is no problem gives `None`.
fn receive(mut request: Request) -> Option<Result<Page>> {
    let (status, reason, page) = match body(&mut request).map(|body| Page::from_json(&body)) {
        Ok(Ok(page)) => (200, String::new(), Some(Ok(page))),
        Ok(Err(error)) if !error.is::<serde_json::Error>() => {
            (422, format!("{error:#}"), Some(Err(error)))
        }
        Ok(Err(error)) => (400, format!("{error:#}"), None),
        Err(Refusal(status, reason)) => (status, reason, None),
    };
    if page.is_none() {
        tell("note", &format!("refused a request: {reason}"));
    }
    let response = Response::from_string(reason).with_status_code(status);
    if request.body_length().is_some_and(|length| length as u64 > 64 * LARGEST_BODY) {
        // Dropping it would reserve as much memory as the client has announced.
        std::mem::forget(request);
    } else if let Err(error) = request.respond(response) {
        tell("note", &format!("could not reply: {error}"));
    }
    page
}

fn body(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    let header = |name| {
        let found = request.headers().iter().find(|header| header.field.equiv(name));
        found.map(|header| header.value.as_str())
    };
    // A page cannot leave out its origin, nor pass for an extension.
    let is_extension = |origin: &str| {
        origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    let is_local = |host: &str| matches!(host.split(':').next(), Some("localhost" | "127.0.0.1"));
    if !header("Origin").is_none_or(is_extension) || !header("Host").is_none_or(is_local) {
        return Err(Refusal(403, "it comes from a web page".into()));
    }
    if *request.method() != Method::Post {
        return Err(Refusal(405, "it is not a POST".into()));
    }
    let too_large = || Refusal(413, "it is over 16 MB".into());
    if request.body_length().is_some_and(|length| length as u64 > LARGEST_BODY) {
        return Err(too_large());
    }
    let mut body = Vec::new();
    let read = request.as_reader().take(LARGEST_BODY + 1).read_to_end(&mut body);
    read.map_err(|error| Refusal(400, error.to_string()))?;
    if body.len() as u64 > LARGEST_BODY { Err(too_large()) } else { Ok(body) }
}
