use crate::common::Folder;

#[test]
fn every_command_has_a_man_page_and_an_example_in_its_help() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("man -o .").exit, 0);
    assert_eq!(folder.run("man").out, folder.read("quandary.1"));
    let pages = folder.names();
    assert!(pages.contains(&"quandary-course-astar.1".into()), "{pages:?}");
    for page in pages {
        let words = page.trim_end_matches(".1").replace('-', " ");
        let help = folder.run(format!("{} --help", &words["quandary".len()..]).trim()).out;
        let example = help.split_once("Example").map(|it| it.1);
        assert!(example.is_some_and(|it| it.contains(&words)), "{help}");
    }
}

#[test]
fn completions_know_the_kinds_and_their_flags() {
    for shell in ["bash", "zsh"] {
        let script = Folder::with(&[]).run(&format!("completions {shell}")).out;
        assert!(script.contains("star-battle") && script.contains("--minimize"), "{shell}");
    }
    assert_eq!(
        Folder::with(&[]).run("--version").out,
        format!("quandary {}\n", env!("CARGO_PKG_VERSION"))
    );
}
