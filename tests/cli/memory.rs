//! What the program holds, and what it leaves to the SAT solver.

use crate::common::{Folder, finish};

#[test]
fn a_rule_file_that_outgrows_the_limit_ends_in_words() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/bench/hungry")).unwrap();
    let rules = files.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    // A lemma that does not fit is left out, and its puzzle is then solved.
    for rules in rules.filter(|it| !it.contains("\nlemma")) {
        let folder = Folder::with(&[("hungry.rules", &rules)]);
        let counted = folder.run("count hungry.rules --memory-limit 8 --time-limit 0 --json");
        assert_eq!(counted.json_lines()[0]["reason"], "memory_limit", "{rules}");
    }
}

#[test]
fn the_sat_solvers_own_variables_change_nothing() {
    let folder = Folder::with(&[]);
    for (name, value) in [
        ("CADICAL_API_TRACE", "trace"),
        ("CADICAL_CHECK", "1"),
        ("CADICAL_REPORT", "1"),
        ("CADICAL_PHASE", "0"),
    ] {
        let words = "solve queens --set n=6";
        let child = folder.command(words).env(name, value).spawn().unwrap();
        assert_eq!(finish(child), folder.run(words), "{name}");
    }
    assert!(folder.names().is_empty());
}
