//! The `serve` command: the workbench's page, and a route that takes any request.

mod files;
mod guard;
mod lanes;
mod language;
mod manual;
mod system;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde::Serialize;

use crate::cli::args::{self, value};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::output::Output;
use crate::cli::wire;
use crate::{Error, Monitor, Reply, Source, recognise};
use lanes::Lanes;

const MAX_BODY_BYTES: usize = 1 << 20;
const TIME_TO_SEND: Duration = Duration::from_secs(10);

/// For reading a text as each kind, and again for solving it. A person is waiting.
const TIME_TO_RECOGNISE: Duration = Duration::from_millis(300);

pub fn command() -> Command {
    let number = |name, default, help| args::with_value(name, "N", help).default_value(default);
    Command::new("serve")
        .about("Start the workbench, to play, set and explain puzzles in a browser")
        .args([
            number("port", "8080", "The port to listen on; 0 for any that is free")
                .value_parser(value_parser!(u16)),
            Arg::new("host")
                .long("host")
                .value_name("ADDRESS")
                .default_value("127.0.0.1")
                .value_parser(value_parser!(IpAddr))
                .help(
                    "The address to listen on; 0.0.0.0 lets in anyone who can reach this machine",
                ),
            Arg::new("name")
                .long("allow-host")
                .value_name("NAME")
                .action(ArgAction::Append)
                .help("A host name by which browsers may reach it"),
            number("time-limit", "30", "The most seconds for one request")
                .value_parser(value_parser!(u32).range(1..)),
            number("memory-limit", "512", "The most MiB for one request")
                .value_parser(value_parser!(u32).range(1..)),
            args::jobs_flag().help(
                "The most long solves at once [default: one for each core, if memory allows]",
            ),
        ])
        .after_help("Example:\n  quandary serve --port 8080")
}

pub fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let address = SocketAddr::new(value(matches, "host"), value(matches, "port"));
    let hosts = guard::Hosts {
        is_public: !address.ip().is_loopback(),
        names: matches.get_many::<String>("name").into_iter().flatten().cloned().collect(),
    };
    let time = Duration::from_secs(value::<u32>(matches, "time-limit").into());
    let bytes = (value::<u32>(matches, "memory-limit") as usize).saturating_mul(1 << 20);
    let mut slow_places = args::jobs(matches);
    if !matches.contains_id("jobs") {
        slow_places = slow_places.min(lanes::slow_places_within(system::memory(), bytes));
    }
    let lanes = Lanes::new(slow_places, time, bytes);
    let routes = Router::new()
        .route("/api", post(answer))
        .route("/api/schema", get(async || json(StatusCode::OK, &crate::schema())))
        .route("/api/kinds", get(async || json(StatusCode::OK, &crate::kinds())).post(describe))
        .route("/api/recognise", post(identify))
        .route("/api/examples", get(async || json(StatusCode::OK, &files::examples())))
        .route("/api/language", get(async || json(StatusCode::OK, &language::language())))
        .fallback(get(files::page))
        .layer(axum::middleware::from_fn_with_state(Arc::new(hosts), guard::guard))
        .with_state(Arc::new(lanes));

    let fail = |why| {
        Failure::usage(
            format!("cannot listen on {address}: {why}"),
            "give another --port, or 0 for any that is free",
        )
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(8 << 20)
        .build()
        .map_err(fail)?;
    let outcome = runtime.block_on(async {
        let listener = tokio::net::TcpListener::bind(address).await.map_err(fail)?;
        let address = listener.local_addr().map_err(fail)?;
        Output::stdout()
            .whole(format!("The workbench is at http://{address}/ (Ctrl-C stops it)\n"))?;
        tokio::spawn(axum::serve(listener, routes).into_future());
        while !monitor.is_cancelled() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
        Ok(Exit::Yes)
    });
    runtime.shutdown_background();
    outcome
}

fn json(status: StatusCode, value: &impl Serialize) -> Response {
    let body = serde_json::to_vec(value).expect("every key is a string");
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

/// An HTTP error, in the form of a reply.
fn refusal(status: StatusCode, message: impl Into<String>, hint: &str) -> Response {
    json(status, &Reply::from(Error::new(Source::Request, message).hint(hint)))
}

/// Reads a body, and gives it to `work` on a thread of its own.
async fn with_body(
    lanes: &Lanes,
    body: Body,
    work: impl FnOnce(Bytes, crate::Runner) -> Response + Send + 'static,
) -> Response {
    let busy = || {
        let reply =
            refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is busy", "try again in a moment");
        ([(header::RETRY_AFTER, "1")], reply).into_response()
    };
    let Some(_ticket) = lanes.admit() else { return busy() };
    match tokio::time::timeout(TIME_TO_SEND, to_bytes(body, MAX_BODY_BYTES)).await {
        Ok(Ok(bytes)) => lanes.run(|runner| work(bytes, runner)).await.unwrap_or_else(busy),
        Ok(Err(_)) => {
            let message = format!("a request may have at most {} MiB", MAX_BODY_BYTES >> 20);
            refusal(StatusCode::PAYLOAD_TOO_LARGE, message, "send a shorter text")
        }
        Err(_) => refusal(
            StatusCode::REQUEST_TIMEOUT,
            "the request took too long to arrive",
            "send it whole",
        ),
    }
}

async fn answer(State(lanes): State<Arc<Lanes>>, body: Body) -> Response {
    with_body(&lanes, body, |bytes, mut runner| match wire::parse(&bytes) {
        Ok(request) => json(StatusCode::OK, &runner.run(&request)),
        Err(reply) => json(StatusCode::BAD_REQUEST, &reply),
    })
    .await
}

/// [`with_body`], for a body that is text.
async fn with_text(
    lanes: &Lanes,
    body: Body,
    work: impl FnOnce(&str, crate::Runner) -> Response + Send + 'static,
) -> Response {
    with_body(lanes, body, |bytes, runner| match str::from_utf8(&bytes) {
        Ok(text) => work(text, runner),
        Err(why) => refusal(StatusCode::BAD_REQUEST, why.to_string(), "send UTF-8"),
    })
    .await
}

/// The kind that the body states as a rule file, or the reply that says what is wrong with it.
async fn describe(State(lanes): State<Arc<Lanes>>, body: Body) -> Response {
    with_text(&lanes, body, |rules, runner| match runner.compile(rules) {
        Ok(kind) => json(StatusCode::OK, &kind),
        Err(reply) => json(StatusCode::OK, &reply),
    })
    .await
}

/// The kinds that the body may be a puzzle of.
async fn identify(State(lanes): State<Arc<Lanes>>, body: Body) -> Response {
    with_text(&lanes, body, |text, runner| {
        json(StatusCode::OK, &recognise::recognise(text, runner, TIME_TO_RECOGNISE))
    })
    .await
}
