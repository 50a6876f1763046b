//! Runs each `console` block of the README and docs/. `TRYCMD=overwrite` rewrites their output.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

#[test]
fn the_rule_files_in_the_docs_are_those_of_the_examples() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = ["tutorial", "generating", "language", "moves"]
        .map(|it| fs::read_to_string(root.join(format!("docs/{it}.md"))).unwrap())
        .concat();
    let shown: Vec<&str> =
        pages.split("```rules\n").skip(1).filter_map(|it| it.split("```").next()).collect();
    let files = ["latin", "fence", "pegs", "dominoes", "diagonal", "estimates"]
        .map(|it| fs::read_to_string(root.join(format!("examples/rules/{it}.rules"))).unwrap());
    assert_eq!(shown, files);
}

#[test]
fn the_story_and_the_theme_in_the_docs_are_those_of_the_examples() {
    assert!(
        include_str!("../docs/english.md")
            .contains(include_str!("../examples/logic-grid/regatta.txt"))
    );
    assert!(
        include_str!("../docs/themes.md").contains(include_str!("../examples/themes/bakery.toml"))
    );
}

#[test]
fn the_gallery_is_what_the_program_makes() {
    let made = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quandary"));
    assert!(command.args(["kinds", "--gallery"]).arg(made.path()).status().unwrap().success());
    let files = |folder: &Path| -> BTreeMap<_, _> {
        let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
        entries.map(|it| (it.file_name(), fs::read_to_string(it.path()).unwrap())).collect()
    };
    let made = files(made.path());
    let shown = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/gallery"));
    assert_eq!(made.len(), quandary::kinds().len() + 1);
    for name in made.keys().chain(shown.keys()) {
        assert!(
            made.get(name) == shown.get(name),
            "{name:?} is out of date: run docs/pictures/make"
        );
    }
}

#[test]
fn the_commands_in_the_docs_print_what_the_docs_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap();
    // Some commands write files, so they run beside a copy of the examples.
    let scratch = tempfile::tempdir().unwrap();
    copy_folder(&root.join("examples"), &scratch.path().join("examples"));
    std::env::set_current_dir(scratch.path()).unwrap();
    trycmd::TestCases::new()
        .register_bin("quandary", Path::new(env!("CARGO_BIN_EXE_quandary")))
        .case(root.join("README.md"))
        .case(root.join("docs/**/*.md"));
}
