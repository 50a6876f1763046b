use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::common::Folder;

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(flags: &str) -> Self {
        let mut child = Folder::with(&[])
            .command(&format!("serve --port 0 {flags}"))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, address: line.split('/').nth(2).unwrap().into() }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let host = if headers.contains("Host") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address)
        };
        let length = body.len();
        let request = format!(
            "{start} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn post(&self, request: &Value) -> TcpStream {
        self.send("POST /api", "", &request.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// The status, the headers and the body.
fn receive(mut stream: TcpStream) -> (u16, String, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), head.into(), body.into())
}

fn reply(stream: TcpStream) -> Value {
    serde_json::from_str(&receive(stream).2).unwrap()
}

fn endless() -> Value {
    let puzzle = (".".repeat(30) + "\n").repeat(30);
    json!({"verb": "count", "kind": "yin-yang", "puzzle": puzzle, "options": {"time_limit": 0, "memory_limit": 0}})
}

#[test]
fn it_serves_the_page_and_answers_requests() {
    let server = Server::start("--jobs 1");
    assert!(server.address.starts_with("127.0.0.1:"));
    let (status, headers, page) = receive(server.send("GET /", "", ""));
    assert!(
        status == 200 && page.contains("app.js") && headers.contains("default-src 'none'"),
        "{headers}"
    );
    assert_eq!(
        reply(server.post(&json!({"verb": "solve", "kind": "hanoi", "puzzle": "[[1],[],[]]"})))["answer"],
        "13"
    );
    assert_eq!(receive(server.send("POST /api", "", "{")).0, 400);
    let schema = reply(server.send("GET /api/schema", "", ""));
    assert_eq!(schema["$defs"]["Reply"]["required"], json!(["status", "stats"]));
    assert_eq!(
        reply(server.send("POST /api/kinds", "", "find x: 1..2\nrule \"it holds\": y"))["error"]["line"],
        2
    );
}

#[test]
fn it_refuses_other_sites_files_and_large_bodies() {
    let server = Server::start("--allow-host puzzles.test");
    for (headers, status) in [
        ("Host: localhost:1\r\nOrigin: http://localhost:1\r\n", 200),
        ("Host: [::1]\r\n", 200),
        ("Host: Puzzles.test\r\n", 200),
        ("Host: other.test\r\n", 403),
        ("Host: localhost.other.test\r\n", 403),
        ("Host: other.test@localhost\r\n", 403),
        ("Origin: http://other.test\r\n", 403),
        ("Origin: http://127.0.0.1:1\r\n", 403),
        ("Origin: null\r\n", 403),
    ] {
        assert_eq!(receive(server.send("GET /", headers, "")).0, status, "{headers}");
    }
    for path in ["/Cargo.toml", "/../mod.rs", "/%2e%2e/mod.rs"] {
        assert_eq!(receive(server.send(&format!("GET {path}"), "", "")).0, 404, "{path}");
    }
    let named = json!({"verb": "solve", "kind": "examples/rules/knight.rules"});
    assert!(
        reply(server.post(&named))["error"]["message"]
            .as_str()
            .unwrap()
            .starts_with("there is no kind")
    );
    assert_eq!(receive(server.send("POST /api", "", &" ".repeat((1 << 20) + 1))).0, 413);
}

#[test]
fn a_request_cannot_lift_the_caps() {
    assert_eq!(reply(Server::start("--time-limit 1").post(&endless()))["reason"], "time_limit");
    assert_eq!(reply(Server::start("--memory-limit 1").post(&endless()))["reason"], "memory_limit");
}

#[test]
fn slow_requests_take_turns_and_an_abandoned_one_gives_way() {
    let server = Server::start("--jobs 1 --time-limit 600");
    let first = server.post(&endless());
    std::thread::sleep(std::time::Duration::from_secs(1));
    let (status, _, body) = receive(server.post(&endless()));
    assert!(status == 503 && body.contains("busy"), "{body}");
    assert_eq!(
        reply(server.post(&json!({"verb": "count", "kind": "yin-yang", "puzzle": "."})))["count"],
        2
    );
    drop(first);
    let mut slow = endless();
    slow["options"]["time_limit"] = 1.into();
    assert!((0..20).any(|_| reply(server.post(&slow))["reason"] == "time_limit"));
}

#[test]
fn it_outlives_requests_that_outgrow_the_memory() {
    let server = Server::start("--jobs 2 --memory-limit 60");
    let rules = "find b[1..1900000]: Bool\nrule \"the first is true\": b[1]";
    let request = json!({"verb": "count", "kind": "rules", "rules": rules});
    let streams: Vec<TcpStream> = (0..8).map(|_| server.post(&request)).collect();
    for (status, _, body) in streams.into_iter().map(receive) {
        assert!(status == 503 || body.contains("memory_limit"), "{body}");
    }
    let quick = json!({"verb": "count", "kind": "yin-yang", "puzzle": "."});
    assert_eq!(reply(server.post(&quick))["count"], 2);
}

#[test]
fn a_rule_file_is_described_within_the_limits() {
    let server = Server::start("--memory-limit 1");
    let rules = "find x: 1..2\n".to_owned() + &"rule \"it holds\": x + x + x > 1\n".repeat(20_000);
    assert_eq!(reply(server.send("POST /api/kinds", "", &rules))["reason"], "memory_limit");
}

#[test]
fn it_recognises_a_text() {
    let server = Server::start("--jobs 1");
    let recognise = |text| reply(server.send("POST /api/recognise", "", text));
    let towers = json!([{"kind": "hanoi", "puzzles": 1, "options": {}}]);
    assert_eq!(recognise("[[1,2,3],[],[]]"), json!({"kinds": towers, "is_rules": false}));
    assert_eq!(recognise("find x: 1..2"), json!({"kinds": [], "is_rules": true}));
    assert_eq!(recognise("https://puzz.link/p?nosuch/3/3/a")["error"]["source"], "puzzle");
}
