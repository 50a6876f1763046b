//! Holds the README and docs/ to the truth: their commands run, their files and pictures are the
//! real ones, and their links lead somewhere. `TRYCMD=overwrite` rewrites the `console` blocks.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_quandary");

/// Lines of `sh` blocks that `.ci/run` covers, since they build, install or never end.
const LEFT_TO_CI: [&str; 4] = [
    "cargo test",
    "cargo install --locked --path .",
    "pip install .",
    "quandary serve --port 8080",
];

/// These fetch PyTorch and a model. `.ci/run` only lints the example and checks its types.
const RUN_BY_HAND: [&str; 2] = ["pip install . trl", "python examples/training/grpo.py"];

/// A block with one of these needs clingo or Fast Downward.
const OUTSIDE_PROGRAMS: [&str; 2] = ["course decode", "fast-downward.py"];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).canonicalize().unwrap().join(path)
}

fn read(path: &str) -> String {
    fs::read_to_string(in_repository(path)).unwrap()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = vec![];
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

fn texts_under(folder: &str) -> Vec<String> {
    let files = files_under(&in_repository(folder));
    files.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Each page's path from the repository's root.
fn pages() -> Vec<String> {
    let mut pages = vec!["README.md".to_owned()];
    for file in files_under(&in_repository("docs")) {
        if file.extension().is_some_and(|it| it == "md") {
            pages.push(file.strip_prefix(in_repository("")).unwrap().display().to_string());
        }
    }
    pages
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

fn text_until(end: TagEnd, events: &mut Parser<'_>) -> String {
    let mut text = String::new();
    for event in events.take_while(|it| *it != Event::End(end)) {
        if let Event::Text(part) | Event::Code(part) = event {
            text += &part;
        }
    }
    text
}

#[derive(Debug)]
struct Block {
    page: String,
    language: String,
    text: String,
}

fn blocks() -> Vec<Block> {
    let mut blocks = vec![];
    for page in pages() {
        let markdown = read(&page);
        let mut events = parse(&markdown);
        while let Some(event) = events.next() {
            let language = match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => name.to_string(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => String::new(),
                _ => continue,
            };
            let text = text_until(TagEnd::CodeBlock, &mut events);
            blocks.push(Block { page: page.clone(), language, text });
        }
    }
    blocks
}

fn blocks_of(language: &str) -> Vec<Block> {
    let mut found = blocks();
    found.retain(|it| it.language == language);
    assert!(!found.is_empty(), "no page has a `{language}` block");
    found
}

/// Some commands write files, so they run beside a copy of the examples.
fn folder_with_examples() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files_under(&in_repository("examples")) {
        let copy = folder.path().join(file.strip_prefix(in_repository("")).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    folder
}

/// Asserts that each command of a script succeeds, and gives what they print.
fn run_in_shell(script: &str) -> String {
    let programs = r#"
        quandary() { "$QUANDARY" "$@"; }
        fast-downward.py() { python3 "$FAST_DOWNWARD" "$@"; }
    "#;
    let folder = folder_with_examples();
    let output = Command::new("bash")
        .args(["-ec", &format!("{programs}{script}")])
        .env("QUANDARY", PROGRAM)
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn run_shell_block(block: &Block) {
    let mut script = String::new();
    for line in block.text.lines() {
        let command = line.split_once(" #").map_or(line, |(command, _)| command.trim_end());
        if LEFT_TO_CI.contains(&command) || RUN_BY_HAND.contains(&command) {
            continue;
        }
        let command = command.replace("cargo run --release --", "quandary");
        let can_be_run = command.starts_with("quandary ") || needs_outside_program(&command);
        assert!(can_be_run, "{}: nothing runs `{command}`", block.page);
        script += &format!("{command}\n");
    }
    run_in_shell(&script);
}

fn needs_outside_program(commands: &str) -> bool {
    OUTSIDE_PROGRAMS.iter().any(|it| commands.contains(it))
}

#[test]
fn each_block_is_of_a_sort_that_is_tested() {
    for block in blocks() {
        let mut lines = block.text.lines();
        let is_tested = match block.language.as_str() {
            "sh" | "rules" | "toml" | "json" | "rust" => true,
            // trycmd skips the commands of other programs, and passes.
            "console" => {
                block.text.starts_with("$ ")
                    && lines.all(|it| !it.starts_with("$ ") || it.starts_with("$ quandary "))
            }
            "python" => read("python/tests/test_docs.py").contains(&format!("\"{}\"", block.page)),
            "text" => !lines.any(looks_like_a_command),
            _ => false,
        };
        assert!(is_tested, "nothing runs {block:#?}");
    }
}

fn looks_like_a_command(line: &str) -> bool {
    let starts = ["$ ", "quandary ", "cargo ", "pip ", "python ", "npm ", "bench/run"];
    starts.iter().any(|it| line.starts_with(it)) && !has_placeholder(line)
}

fn has_placeholder(command: &str) -> bool {
    let is_in_capitals = |word: &str| word.chars().all(|it| it.is_ascii_uppercase());
    command.split_whitespace().any(|word| is_in_capitals(word) || word == "…")
}

#[test]
fn the_console_blocks_print_what_they_show() {
    let folder = folder_with_examples();
    std::env::set_current_dir(folder.path()).unwrap();
    trycmd::TestCases::new()
        .register_bin("quandary", Path::new(PROGRAM))
        .case(in_repository("README.md"))
        .case(in_repository("docs/**/*.md"));
}

#[test]
fn the_shell_blocks_run() {
    for block in blocks_of("sh") {
        if !needs_outside_program(&block.text) {
            run_shell_block(&block);
        }
    }
}

#[test]
#[ignore = "needs clingo, and Fast Downward, whose fast-downward.py is named by FAST_DOWNWARD"]
fn the_shell_blocks_with_outside_programs_run() {
    for block in blocks_of("sh") {
        if needs_outside_program(&block.text) {
            run_shell_block(&block);
        }
    }
}

#[test]
fn the_commands_in_sentences_exist() {
    let mut script = String::new();
    for page in pages() {
        for event in parse(&read(&page)) {
            let Event::Code(code) = event else { continue };
            if !code.starts_with("quandary ") || has_placeholder(&code) {
                continue;
            }
            if code.starts_with("quandary kinds") {
                script += &format!("{code}\n");
            } else {
                // A sentence names just a verb and some flags, which `--help` is enough to check.
                script += &format!("{code} --help\n");
            }
        }
    }
    assert!(!run_in_shell(&script).is_empty());
}

#[test]
fn a_request_gets_the_reply_that_is_shown() {
    let without_time = |reply: &str| {
        let mut reply: Value = serde_json::from_str(reply).unwrap();
        reply["stats"]["ms"].take();
        reply
    };
    for block in blocks_of("json") {
        let (request, shown) = block.text.split_once('\n').unwrap();
        let reply = run_in_shell(&format!("quandary batch <<'END'\n{request}\nEND"));
        assert_eq!(without_time(&reply), without_time(shown));
    }
}

#[test]
fn the_rust_is_one_of_the_librarys_doctests() {
    let doctests = read("src/lib.rs").replace("//! ", "").replace("//!", "");
    for block in blocks_of("rust") {
        assert!(doctests.contains(&format!("```\n{}```", block.text)), "{block:#?}");
    }
}

#[test]
fn rules_are_a_whole_example_or_lines_of_shipped_files() {
    let examples = texts_under("examples");
    let shipped = texts_under("src/rules/shipped").concat();
    let is_shipped = |line: &str| shipped.lines().any(|it| it == line);
    for block in blocks_of("rules") {
        assert!(examples.contains(&block.text) || block.text.lines().all(is_shipped), "{block:#?}");
    }
}

#[test]
fn recipes_themes_and_puzzles_are_those_of_the_examples() {
    let examples = texts_under("examples");
    for block in blocks_of("toml") {
        assert!(examples.contains(&block.text), "{block:#?}");
    }
    assert!(read("docs/english.md").contains(&read("examples/logic-grid/regatta.txt")));
    assert!(read("docs/pencil-puzzles.md").contains(&read("examples/tents/5x5.txt")));
}

#[test]
fn the_readmes_puzzle_and_hint_come_from_its_rules() {
    let readme = read("README.md");
    let rules = read("examples/rules/trail.rules");
    assert!(readme.contains(&rules));
    assert_eq!(rules.lines().count(), 12);

    // A `console` block shows that `generate` prints this.
    assert!(readme.contains(&format!("--seed 1\n{}seed 1;", read("examples/rules/trail.txt"))));
    let trail = "examples/rules/trail.rules examples/rules/trail.txt";
    let picture = run_in_shell(&format!("quandary draw {trail} --solved --axes --format svg"));
    assert!(picture == read("docs/pictures/trail.svg"), "run docs/pictures/make");

    let work = "examples/rules/trail-work.txt";
    let hint = run_in_shell(&format!("quandary explain {trail} --work {work}"));
    let hint = hint.trim_end();
    assert!(readme.replace("<br>", "").contains(&format!("<sub>{hint}</sub>")));

    let walk_through = run_in_shell(&format!("quandary explain {trail} --format html"));
    let step = walk_through.split("<figure").find(|it| it.contains(hint)).unwrap();
    let picture = read("docs/pictures/trail-hint.svg");
    assert!(step.contains(picture.trim_end()), "run docs/pictures/make");
}

#[test]
fn the_gallery_is_what_the_program_makes() {
    let made = tempfile::tempdir().unwrap();
    let mut command = Command::new(PROGRAM);
    assert!(command.args(["kinds", "--gallery"]).arg(made.path()).status().unwrap().success());
    let files = |folder: &Path| -> BTreeMap<_, _> {
        let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
        entries.map(|it| (it.file_name(), fs::read_to_string(it.path()).unwrap())).collect()
    };
    let made = files(made.path());
    let shown = files(&in_repository("docs/gallery"));
    assert_eq!(made.len(), quandary::kinds().len() + 1);
    for name in made.keys().chain(shown.keys()) {
        assert!(
            made.get(name) == shown.get(name),
            "{name:?} is out of date: run docs/pictures/make"
        );
    }
}

#[test]
fn each_link_leads_somewhere() {
    for page in pages() {
        for link in links(&read(&page)) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let mut target = in_repository(&page);
            if !file.is_empty() {
                target.set_file_name(file);
            }
            assert!(target.exists(), "{page}: {link}");
            if !anchor.is_empty() {
                let anchors = anchors(&fs::read_to_string(target).unwrap());
                assert!(anchors.iter().any(|it| it == anchor), "{page}: {link}");
            }
        }
    }
}

/// A page's links and pictures, but for those on the web.
fn links(markdown: &str) -> Vec<String> {
    let mut links = vec![];
    for event in parse(markdown) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                links.push(dest_url.to_string());
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                if let Some((_, rest)) = html.split_once("src=\"") {
                    let (source, _) = rest.split_once('"').unwrap();
                    links.push(source.to_owned());
                }
            }
            _ => {}
        }
    }
    links.retain(|it| !it.starts_with("https://"));
    links
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(markdown: &str) -> Vec<String> {
    let mut anchors = vec![];
    let mut events = parse(markdown);
    while let Some(event) = events.next() {
        if let Event::Start(heading @ Tag::Heading { .. }) = event {
            let title = text_until(heading.to_end(), &mut events);
            let mut anchor = title.to_lowercase().replace(' ', "-");
            anchor.retain(|it| it.is_alphanumeric() || it == '-' || it == '_');
            anchors.push(anchor);
        }
    }
    anchors
}
