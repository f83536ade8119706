use super::markdown::{Block, blocks};
use super::{PAGES, Topic};
use crate::testing::{Editor, flat};

#[test]
fn f1_explains_the_chosen_tool_and_its_links_lead_to_pages() {
    let mut editor = Editor::on(flat());
    editor.choose("height.flatten").key("F1");
    assert!(editor.shows("Only fills hollows"));
    editor.click("mouse and keys");
    assert_eq!(editor.session.help, Some(Topic::Page("editor.md")));
    assert_eq!(editor.key("F1").session.help, None);
}

#[test]
fn no_page_shows_its_markup() {
    let mut editor = Editor::on(flat());
    for (name, _) in PAGES {
        editor.session.help = Some(Topic::Page(name));
        editor.settle();
        assert!(!["**", "](", "`", "|-"].iter().any(|mark| editor.shows(mark)), "{name}: {:?}", editor.texts);
    }
}

#[test]
fn lines_join_into_paragraphs_and_items() {
    let page = "# Title\r\n\r\nOne\r\ntwo\r\n\r\n![a](b)\r\n\r\n1. Go\r\n   on\r\n\r\n| a | b |\r\n|---|---|\r\n| c | d |";
    let expected = [
        Block::Paragraph("One two".into()),
        Block::Item("1.".into(), "Go on".into()),
        Block::Row(vec!["c".into(), "d".into()]),
    ];
    assert_eq!(blocks(page), expected);
}
