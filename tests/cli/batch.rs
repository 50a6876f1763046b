//! The `batch` command.

use std::io::{BufRead, BufReader, Write};

use crate::common::{Folder, finish};
use serde_json::{Value, json};

fn count(id: usize, side: usize) -> String {
    let puzzle = (".".repeat(side) + "\n").repeat(side);
    format!("{}\n", json!({"id": id, "verb": "count", "kind": "yin-yang", "puzzle": puzzle}))
}

fn replies(words: &str, input: &[u8]) -> Vec<Value> {
    let outcome = Folder::with(&[]).feed(words, input);
    assert_eq!((outcome.exit, &*outcome.err), (0, ""));
    let mut replies = outcome.json_lines();
    replies.iter_mut().for_each(|reply| reply["stats"] = Value::Null);
    replies
}

#[test]
fn replies_keep_their_order_whatever_the_number_of_jobs() {
    let input: String =
        (0..100).map(|id| count(id, if id % 25 == 0 { 5 } else { 1 + id % 3 })).collect();
    let alone = replies("batch --jobs 1", input.as_bytes());
    assert_eq!(
        alone.iter().map(|reply| reply["id"].clone()).collect::<Vec<_>>(),
        Vec::from_iter((0..100).map(Value::from))
    );
    assert_eq!(replies("batch --jobs 7", input.as_bytes()), alone);
}

#[test]
fn a_bad_line_gets_an_error_and_the_batch_goes_on() {
    let input = [
        "\u{feff}".as_bytes(),
        count(1, 1).as_bytes(),
        b"{oops\n\r\n\xff\n{\"id\": 4}\r\n",
        count(5, 2).trim_end().as_bytes(),
    ]
    .concat();
    let seen: Vec<Value> =
        replies("batch", &input).iter().map(|it| json!([it["id"], it["status"]])).collect();
    assert_eq!(
        json!(seen),
        json!([[1, "counted"], [null, "error"], [null, "error"], [4, "error"], [5, "counted"]])
    );
}

#[test]
fn a_request_may_use_all_of_the_memory_but_no_more() {
    let input = count(0, 5) + &count(1, 60);
    let replies = replies("batch --jobs 16 --memory-limit 1", input.as_bytes());
    assert_eq!(json!([replies[0]["count"], replies[1]["reason"]]), json!([660, "memory_limit"]));
}

#[test]
fn a_program_can_hold_a_conversation() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("batch").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for (side, wanted) in [(2, 12), (3, 34)] {
        child.stdin.as_mut().unwrap().write_all(count(0, side).as_bytes()).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["count"],
            wanted
        );
    }
    assert_eq!(finish(child).exit, 0);
}

#[test]
fn a_line_that_never_ends_is_refused_while_it_goes_on() {
    use std::io::{BufRead, BufReader, Write};
    let mut child = Folder::with(&[]).command("batch --jobs 1").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut reply = String::new();
    let writer = std::thread::spawn(move || while input.write_all(&[b'['; 1 << 16]).is_ok() {});
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut reply).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    writer.join().unwrap();
    assert!(reply.contains("longer than 16 MiB"), "{reply}");
}
