//! Files of posts as people really save them.

use cropdesk::import::{self, Input, Options};
use cropdesk::market::posts::{Lean, Post, PostSink};

use crate::index::post;

#[derive(Debug, Default)]
struct Read {
    posts: Vec<Post>,
    skipped: Vec<u32>,
    notes: String,
}

impl PostSink for Read {
    fn post(&mut self, post: Post) -> anyhow::Result<()> {
        self.posts.push(post);
        Ok(())
    }
    fn skip(&mut self, line: u32, _: cropdesk::market::Skip) {
        self.skipped.push(line);
    }
}

fn read(bytes: impl AsRef<[u8]>) -> anyhow::Result<Read> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, bytes)?;
    let mut read = Read::default();
    read.notes = import::posts::read(&Input::new(file.path()), &Options::default(), &mut read)?.join("; ");
    Ok(read)
}

fn leans(file: &str) -> Vec<Option<Lean>> {
    read(file).unwrap().posts.iter().map(|post| post.label.map(|label| label.lean)).collect()
}

#[test]
fn a_chinese_crawler_export_loses_only_its_authors() {
    let file = "作者,标题,内容,阅读量,回复数,发帖时间\n老王,蒜价,今天金乡大蒜又涨了很多,1.2万,3,2024-03-05 10:20\n\
                小李,行情不好,行情不好，库存太多卖不动,356,0,2024-03-06 08:00\n";
    let posts = read(encoding_rs::GBK.encode(file).0).unwrap().posts;
    let first = Post {
        views: Some(12_000), replies: Some(3), ..post("2024-03-05", "蒜价\n今天金乡大蒜又涨了很多")
    };
    assert_eq!(
        posts,
        [first, Post { views: Some(356), replies: Some(0), ..post("2024-03-06", "行情不好，库存太多卖不动") }]
    );
}

#[test]
fn json_lines_rss_and_atom_give_the_same_post() {
    let files = [
        r#"{"author":"Ann","created_at":"2024-03-05T10:00:00Z","title":"Onions up","body":"<p>Rain &amp; <b>frost</b></p>"}"#,
        r#"<?xml version="1.0"?><rss version="2.0"><channel><title>News</title><item><title>Onions up</title>
           <author>Ann</author><description><![CDATA[<p>Rain &amp; <b>frost</b></p>]]></description>
           <pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate></item></channel></rss>"#,
        r#"<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>1</id><title>Onions up</title>
           <updated>2024-03-05T10:00:00Z</updated><content>Rain &amp; frost</content></entry></feed>"#,
    ];
    for file in files {
        assert_eq!(read(file).unwrap().posts, [post("2024-03-05", "Onions up\nRain & frost")]);
    }
}

#[test]
fn labels_are_read_in_words_or_codes_and_refused_when_open() {
    let (up, down, flat) = (Some(Lean::Bullish), Some(Lean::Bearish), Some(Lean::Neutral));
    assert_eq!(leans("text,label\na,Positive\nb,看跌\nc,none\n"), [up, down, flat]);
    assert_eq!(leans("text,label\na,1\nb,-1\nc,0\n"), [up, down, flat]);
    assert_eq!(leans("text,label\na,1\nb,0\n"), [up, down]);
    assert!(read("text,label\na,0\nb,1\nc,2\n").unwrap_err().to_string().contains("include 2"));
}

#[test]
fn bad_rows_are_skipped_by_line_and_bad_cells_are_counted() {
    let file = "date,text,views,product,label\n2024-01-02,fine,many,Garlic,\nsoon,no date,1,,\n2024-01-02,,1,,\n\
                2999-01-01,future,1,,\nsoon,still teaches,1,,bullish\n2024-01-02,one, two,1,Garlic,bullish\n";
    let read = read(file).unwrap();
    assert_eq!(read.posts.iter().map(|post| post.text.as_str()).collect::<Vec<_>>(), ["fine", "still teaches"]);
    assert_eq!(read.skipped, [3, 4, 5, 7]);
    assert!(read.notes.contains("2 cells were left out"), "{}", read.notes);
}

#[test]
fn a_file_without_text_or_dates_says_which_flag_to_add() {
    assert!(read("date,price\n2024-01-02,3\n").unwrap_err().to_string().contains("--column text=NAME"));
    assert!(read("text\nonions up\n").unwrap_err().to_string().contains("--column date=NAME"));
}
