//! The `batch` command: a request a line in, a reply a line out, on all cores.

mod in_order;

use std::io::{self, BufRead, Read};

use std::sync::{Mutex, PoisonError, RwLock};

use clap::{Arg, ArgMatches, Command, value_parser};

use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::{args, interrupt};
use crate::{Error, Limit, MAX_TEXT_BYTES, Monitor, Reply, Request, Runner, Source};
use in_order::InOrder;

const EXAMPLE: &str = r#"Example:
  echo '{"id": 1, "verb": "count", "kind": "yin-yang", "puzzle": "..."}' | quandary batch"#;

pub fn command() -> Command {
    let memory = Arg::new("memory").long("memory-limit").value_name("N").default_value("4096");
    Command::new("batch")
        .about("Read a JSON request from each line of input, and write a reply to each, in order")
        .arg(args::jobs_flag())
        .arg(
            memory
                .value_parser(value_parser!(usize))
                .help("The MiB that all running requests may use together; 0 for no limit"),
        )
        .after_help(EXAMPLE)
}

/// How far the input has been read.
#[derive(Default)]
struct Reader {
    lines: u64,
    has_ended: bool,
    /// A line that is too long is refused at once, and its rest is passed over afterwards.
    is_in_long_line: bool,
}

struct Batch<'a> {
    jobs: usize,
    total_bytes: usize,
    monitor: &'a Monitor,
    reader: Mutex<Reader>,
    replies: InOrder,
    /// Held for reading by a request within its share of the memory, and for writing by one that
    /// has all of it.
    memory: RwLock<()>,
}

pub fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let mib: usize = args::value(matches, "memory");
    let batch = Batch {
        jobs: args::jobs(matches),
        total_bytes: if mib == 0 { usize::MAX } else { mib.saturating_mul(1 << 20) },
        monitor,
        reader: Mutex::default(),
        replies: InOrder::default(),
        memory: RwLock::new(()),
    };
    // The other workers may be waiting for input that never comes, so a failure ends the process.
    let work =
        || batch.work().unwrap_or_else(|failure| std::process::exit(failure.report() as i32));
    std::thread::scope(|scope| {
        for _ in 1..batch.jobs {
            scope.spawn(work);
        }
        work();
    });
    Ok(Exit::Yes)
}

impl Batch<'_> {
    fn work(&self) -> Result<()> {
        let mut runner = self.runner(self.total_bytes / self.jobs);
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
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        while !reader.has_ended && !self.monitor.is_cancelled() {
            interrupt::while_reading(|| reader.read_line(line)).map_err(|why| {
                Error::new(Source::Request, format!("cannot read the input: {why}"))
            })?;
            if reader.is_in_long_line || !line.trim_ascii().is_empty() {
                reader.lines += 1;
                return Ok(Some(reader.lines - 1));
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
        if reply.reason != Some(Limit::Memory) || self.jobs == 1 {
            return reply;
        }
        let _all = self.memory.write();
        self.runner(self.total_bytes).run(request)
    }
}

impl Reader {
    /// Keeps at most one byte more of a line than is allowed.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<()> {
        let mut input = io::stdin().lock();
        line.clear();
        line.shrink_to(1 << 20);
        if self.is_in_long_line {
            input.skip_until(b'\n')?;
        }
        let length = input.take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', line)?;
        self.has_ended = length == 0;
        self.is_in_long_line = length > MAX_TEXT_BYTES && !line.ends_with(b"\n");
        Ok(())
    }
}
