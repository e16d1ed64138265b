use koine_formatter::{escape_markup, write_html};

use crate::support::{compose, layout, written};

#[track_caller]
fn check_html(script: &str, expected: &str) {
    let html = written(&compose(script), write_html);
    assert_eq!(html.replace(" style=\"white-space:pre-wrap;margin:0lh 0 0\"", ""), expected);
}

#[test]
fn ansi_styles_end_with_each_line() {
    let paragraphs = compose("{hang 1}{b}ab cd{/b}\n{red}{link 1}e");
    assert_eq!(
        written(&paragraphs, |paragraph, out| layout(5).write_ansi(paragraph, out)),
        " \x1b[1mab\x1b[0m\n \x1b[1mcd\x1b[0m\n \x1b[4m\x1b[38;2;255;0;0m[1]e\x1b[0m\n"
    );
}

#[test]
fn lines_show_where_links_are() {
    let lines = layout(9).lines(&compose("x{par}go{space}{link 7}far away{/link}{space}now")[1]);
    let runs: Vec<Vec<_>> = lines
        .iter()
        .map(|line| line.runs.iter().map(|run| (&*run.text, run.link)).collect())
        .collect();
    let link = Some(7);
    assert_eq!(
        runs,
        [vec![], vec![("go ", None), ("[7]far", link)], vec![("away", link), (" now", None)]]
    );
}

#[test]
fn runs_follow_the_style_across_paragraphs() {
    let paragraphs = compose("a{b}{close}b~c{link 2}d{/link}{/b}e");
    let runs: Vec<_> = paragraphs[1].runs().map(|run| (run.text, run.bold, run.link)).collect();
    assert_eq!(
        runs,
        [("bc".into(), true, None), ("d".into(), true, Some(2)), ("e".into(), false, None)]
    );
}

#[test]
fn html_keeps_text_as_text() {
    check_html("{b}<i>{/b} &  \"'\n", "<p><b>&lt;i&gt;</b> &amp;  &quot;&#39;<br><br></p>\n");
    assert_eq!(escape_markup("<\x1b\u{ffff}\n>"), "&lt;\n&gt;");
}

#[test]
fn html_has_links_colours_and_indents() {
    check_html(
        "{link 3}a{red}b",
        "<p><a data-link=\"3\">a<span style=\"color:#ff0000\">b</span></a></p>\n",
    );
    check_html(
        "a{par}-{both 2}b\nc",
        "<p>a</p>\n<p style=\"white-space:pre-wrap;margin:1lh 0 0;\
         padding-left:2ch;text-indent:-2ch;padding-right:2ch\">- b<br>c</p>\n",
    );
}
