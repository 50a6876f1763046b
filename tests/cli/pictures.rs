//! `draw` and `course compare`, as files.

use crate::common::Folder;

#[test]
fn the_format_follows_the_file_and_a_pipe_gets_plain_text() {
    let folder = Folder::with(&[("p", "10\n.."), ("q", "1."), ("answer", "10\n01")]);
    for (name, start) in
        [("a.PNG", "\u{fffd}PNG"), ("a.pdf", "%PDF"), ("a.svg", "<svg"), ("a.txt", "● ○")]
    {
        assert_eq!(folder.run(&format!("draw yin-yang p -o {name}")).exit, 0);
        assert!(
            String::from_utf8_lossy(&std::fs::read(folder.path(name)).unwrap()).starts_with(start)
        );
    }
    assert_eq!(folder.run("draw yin-yang p").out, "● ○\n· ·\n");
    assert!(folder.run("draw yin-yang p --answer answer").out.contains("cut off"));
    folder.run("draw yin-yang p -o a.gif").assert_fails(2, ".svg, .png");
    assert_eq!(folder.run("draw yin-yang p q -o all --format png").exit, 0);
    assert!(folder.path("all/q.png").exists());
    std::fs::write(folder.path("answer"), "10\n0x").unwrap();
    folder.run("draw yin-yang p --answer answer").assert_fails(2, "answer:2:2");
}

#[test]
fn a_report_keeps_names_as_text_and_shows_limits() {
    let endless = "A\n O O O\n\n O O O\n\n\n%%%%%%%%% E\n%%%%%%%%% %\n%%%%%%%%SK%";
    let folder = Folder::with(&[("=1+1", "A K E"), ("<b>", endless), ("bare", "%  %\n%K %\n%  E")]);
    let compare =
        |rest: &str| folder.run(&format!("course compare =1+1 <b> --time-limit 0.2 {rest}"));
    assert_eq!(compare("bare --snakes 1..3 -o r.csv").exit, 0);
    let csv = folder.read("r.csv");
    assert!(
        csv.contains("\n'=1+1,key-tour,false,solved,")
            && csv.contains("<b>,none,false,time limit,,,"),
        "{csv}"
    );
    assert!(csv.contains("\"bare, 2 snakes\",") && !csv.contains("3 snakes"), "{csv}");
    assert_eq!(compare("-o r.html").exit, 0);
    let page = folder.read("r.html");
    assert!(
        page.contains("<td>&lt;b&gt;</td>")
            && !page.contains("<b>")
            && page.contains("met a limit: ")
    );
    compare("bare -o r.pdf").assert_fails(2, "--snakes");
    assert!(!folder.path("r.pdf").exists());
}

#[test]
fn a_dozen_mazes_fit_on_fifteen_pages() {
    let mazes = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/course")).unwrap();
    let mazes: Vec<_> =
        mazes.map(|it| it.unwrap().path()).filter(|it| it.extension().unwrap() == "map").collect();
    let folder = Folder::with(&[]);
    let mut compare = folder.command("course compare --time-limit 0.02 -o r.pdf");
    assert_eq!(
        (mazes.len(), crate::common::finish(compare.args(&mazes).spawn().unwrap()).exit),
        (12, 0)
    );
    let pdf =
        String::from_utf8_lossy(&std::fs::read(folder.path("r.pdf")).unwrap()).replace(' ', "");
    let pages = pdf.matches("/Type/Page").count() - pdf.matches("/Type/Pages").count();
    assert!((8..=15).contains(&pages), "{pages}");
}
