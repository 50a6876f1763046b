//! The `batch` command: a request a line in, a reply a line out, on all cores.

mod in_order;

use std::io::{self, BufRead, Read};

use std::sync::{Mutex, PoisonError, RwLock};

use crate::{Error, Limit, MAX_TEXT_BYTES, Monitor, Reply, Request, Runner, Source};
use clap::{Arg, ArgMatches, Command, value_parser};

use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::interrupt;
use in_order::InOrder;

pub struct Settings {
    jobs: usize,
    total_bytes: usize,
}

impl Settings {
    pub fn command() -> Command {
        let memory = Arg::new("memory").long("memory-limit").value_name("N").default_value("4096");
        Command::new("batch")
            .about("Read a JSON request from each line of standard input, and write a reply to each, in order")
            .arg(crate::cli::args::jobs_flag())
            .arg(memory.value_parser(value_parser!(usize)).help("The MiB that all running requests may use together; 0 for no limit"))
            .after_help(r#"Example:
  echo '{"id": 1, "verb": "count", "kind": "yin-yang", "puzzle": "..."}' | quandary batch"#)
    }
}

impl From<&ArgMatches> for Settings {
    fn from(matches: &ArgMatches) -> Self {
        let mib = matches.get_one::<usize>("memory").filter(|&&mib| mib > 0);
        Self {
            jobs: crate::cli::args::jobs(matches),
            total_bytes: mib.map_or(usize::MAX, |mib| mib.saturating_mul(1 << 20)),
        }
    }
}

struct Batch<'a> {
    settings: &'a Settings,
    monitor: &'a Monitor,
    /// The number of lines handed out, or `None` once the input has ended.
    lines_read: Mutex<Option<u64>>,
    replies: InOrder,
    /// Held for reading by a request within its share of the memory, and for writing by one that
    /// has all of it.
    memory: RwLock<()>,
}

pub fn run(settings: &Settings, monitor: &Monitor) -> Result<Exit> {
    let batch = Batch {
        settings,
        monitor,
        lines_read: Mutex::new(Some(0)),
        replies: InOrder::default(),
        memory: RwLock::new(()),
    };
    // The other workers may be waiting for input that never comes, so a failure ends the process.
    let work =
        || batch.work().unwrap_or_else(|failure| std::process::exit(failure.report() as i32));
    std::thread::scope(|scope| {
        (1..settings.jobs).for_each(|_| drop(scope.spawn(work)));
        work();
    });
    Ok(Exit::Yes)
}

impl Batch<'_> {
    fn work(&self) -> Result<()> {
        let mut runner = self.runner(self.settings.total_bytes / self.settings.jobs);
        let mut line = vec![];
        while let Some(number) = self.next_line(&mut line)? {
            let reply = match crate::cli::wire::parse(&line) {
                Ok(request) => self.answer(&request, &mut runner),
                Err(reply) => *reply,
            };
            let mut json = serde_json::to_vec(&reply).expect("a reply has only string keys");
            json.push(b'\n');
            self.replies
                .put(number, json)
                .map_err(|error| Failure::writing("the output", &error))?;
        }
        Ok(())
    }

    fn runner(&self, bytes: usize) -> Runner {
        Runner::new().monitor(self.monitor.clone()).memory_cap(bytes)
    }

    /// Reads the next line that is not blank, and gives its number.
    fn next_line(&self, line: &mut Vec<u8>) -> Result<Option<u64>> {
        let mut lines_read = self.lines_read.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(number) = lines_read.filter(|_| !self.monitor.is_cancelled()) {
            let length = interrupt::while_reading(|| read_line(line)).map_err(|why| {
                Error::new(Source::Request, format!("cannot read the input: {why}"))
            })?;
            if length == 0 {
                *lines_read = None;
            } else if !line.trim_ascii().is_empty() {
                *lines_read = Some(number + 1);
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// A request that outgrows its share of the memory runs again alone, so that its reply does not
    /// depend on the number of jobs.
    fn answer(&self, request: &Request, runner: &mut Runner) -> Reply {
        let share = self.memory.read();
        let reply = runner.run(request);
        drop(share);
        if reply.reason != Some(Limit::Memory) || self.settings.jobs == 1 {
            return reply;
        }
        let _all = self.memory.write();
        self.runner(self.settings.total_bytes).run(request)
    }
}

/// Keeps at most one byte more of a line than is allowed.
fn read_line(line: &mut Vec<u8>) -> io::Result<usize> {
    let mut input = io::stdin().lock();
    line.clear();
    line.shrink_to(1 << 20);
    let length = input.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', line)?;
    if length > MAX_TEXT_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(length)
}
