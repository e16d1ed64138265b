//! The file that `koine publish` writes. `tests/browser` plays it.

use crate::stories::HOUSE;
use crate::support::{Folder, assert_contains, corpus, project};

fn head(page: &str) -> &str {
    page.split_once("</head>").unwrap().0
}

#[test]
fn the_player_adds_at_most_1_2_mb_and_the_text_cannot_be_read() {
    let source = "@eng.adh\n[Locations]\n#1,Hall\nThe butler did it.\n";
    let folder = Folder::with(&[("hall.adv", source)]);
    let said = folder.koine(&["publish", "hall.adv"], "").exits(0).err;
    assert_contains(&said, &["Wrote hall.html (1.2 MB)", "--title", "--ifid"]);
    let page = folder.read("hall.html");
    assert!(page.len() <= 1_200_000, "{}", page.len());
    assert!(!page.contains("butler") && !page.contains(folder.path("").to_str().unwrap()));
    assert_contains(head(&page), &["<title>hall</title>"]);
}

#[test]
fn the_same_story_gives_the_same_file() {
    let folder = Folder::new();
    for story in corpus() {
        let pages = ["a.html", "b.html"].map(|name| {
            folder.koine(&["publish", &story.path, "-o", name], "").exits(0);
            folder.read(name)
        });
        assert!(pages[0] == pages[1], "{}", story.path);
        assert_contains(head(&pages[0]), &["ifiction:ifid"]);
    }
}

#[test]
fn names_reach_the_head_as_text() {
    let folder = Folder::with(&[("a.adv", HOUSE)]);
    image::RgbImage::new(300, 200).save(folder.path("art.png")).unwrap();
    let (title, author) = ("</title></body><!-- head -->{texts}", "A \"B\" & <C>");
    let names = ["--title", title, "--author", author, "--ifid", "12345678", "--language", "ja"];
    let others = ["publish", "a.adv", "--cover", "art.png"];
    folder.koine(&[&others[..], &names].concat(), "").exits(0);
    assert_contains(
        head(&folder.read("a.html")),
        &[
            r#"<html lang="ja""#,
            "<title>&lt;/title&gt;&lt;/body&gt;&lt;!-- head --&gt;{texts}</title>",
            r#"<meta name="author" content="A &quot;B&quot; &amp; &lt;C&gt;">"#,
            r#"property="ifiction:ifid" content="12345678">"#,
            r#"<link rel="icon" href="data:image/png;base64,"#,
        ],
    );
}

#[test]
fn only_a_published_page_is_replaced() {
    let own = "<html><head><title>Mine</title></head></html>";
    let folder = Folder::with(&[("a.adv", HOUSE), ("index.html", own)]);
    let publish = |more: &[&str]| {
        folder.koine(&[&["publish", "a.adv", "-o", "index.html"], more].concat(), "")
    };
    assert_contains(&publish(&[]).exits(1).err, &["is not a page that Koine published"]);
    assert_eq!(folder.read("index.html"), own);
    publish(&["--force"]).exits(0);
    publish(&["--title", "Second"]).exits(0);
    assert_contains(&folder.read("index.html"), &["<title>Second</title>"]);
}

#[test]
fn a_page_is_not_passed_off_as_a_pack() {
    let folder = Folder::with(&[("a.adv", HOUSE)]);
    assert_contains(
        &folder.koine(&["publish", "a.adv", "-o", "a.koine"], "").exits(2).err,
        &["koine pack"],
    );
}

#[test]
#[ignore = "needs inform6 and its library"]
fn a_save_still_fits_when_its_story_has_gained_an_ifid() {
    let source = std::fs::read_to_string(project("corpus/bees/bees.inf")).unwrap();
    let without =
        Vec::from_iter(source.lines().filter(|line| !line.contains("UUID://"))).join("\n");
    let folder = Folder::with(&[("old.inf", &without), ("new.inf", &source)]);
    folder.play(&["old.inf", "--saves", "."], &["/key space", "n", "/save"]);
    let loaded = folder.play(&["new.inf"], &["/load old.default.save"]).pop().unwrap();
    assert!(loaded["error"].is_null(), "{loaded}");
}

#[test]
fn a_story_with_errors_is_not_published() {
    let folder =
        Folder::with(&[("a.adv", "@eng.adh\n[Locations]\n#1,Hall\n[Actions]\nthen goto 9\n")]);
    assert_contains(&folder.koine(&["publish", "a.adv"], "").exits(1).err, &["no location 9"]);
    assert!(!folder.path("a.html").exists());
}

#[test]
fn a_downloaded_save_is_loaded_by_its_path() {
    let stories = corpus();
    let [story, other] = ["moon.adv", "alcazar.adv"]
        .map(|name| &*stories.iter().find(|it| it.path.ends_with(name)).unwrap().path);
    let folder = Folder::new();
    folder.play(&[story, "--saves", "from"], &["down", "/save"]);
    let save = folder.read("from/moon.default.save");
    folder.write("My files/moon (1).save", format!("\u{feff}{}", save.replace('\n', "\r\n")));
    folder.write("cut.save", &save[..save.len() - 30]);
    let load =
        |story, path: &str| folder.play(&[story], &[&format!("/load {path}")]).pop().unwrap();

    let loaded = load(story, "'My files/moon (1).save'");
    assert_eq!(loaded["location"], folder.play(&[story], &["down"])[1]["location"]);
    assert_eq!(loaded["notices"].as_array().unwrap().len(), 1, "{loaded}");
    let error = |story, path| load(story, path)["error"].as_str().unwrap().to_owned();
    assert_contains(&error(other, "My files/moon (1).save"), &["it belongs to another story"]);
    assert_contains(&error(story, "cut.save"), &["it is damaged"]);
    assert_contains(&error(story, "none.save"), &["\"none.save\": nothing is saved there"]);
    assert_contains(&error(story, story), &["Koine did not write it"]);
}
