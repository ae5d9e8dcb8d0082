//! Files past a stated limit, and files that are not tables.

use cropdesk::import::limits::{CELL_BYTES, COLUMNS, FILE_BYTES};

use crate::formats::{gzip, zip};
use crate::reader::{read, read_path, refusal};

#[test]
fn too_large_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(FILE_BYTES + 1).unwrap();
    assert!(read_path(file.path(), "").unwrap_err().contains("limit of 4,096 MB"));
}

#[test]
fn too_large_unpacked() {
    let megabyte = gzip(&[b'a'; 1 << 20]);
    assert!(refusal(megabyte.repeat(40), "").contains("unpacked size"));
    let mut book = zip(&[("[Content_Types].xml", b"<Types/>")]);
    let entry = book.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    book[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert!(refusal(book, "").contains("unpacked size"));
}

#[test]
fn too_wide_or_too_long() {
    assert!(refusal("a,".repeat(COLUMNS + 1), "").contains("16,384 columns"));
    let row = |name: String| format!("date,product,price\n2024-01-05,Leek,4\n2024-01-05,{name},4\n");
    assert!(refusal(row("x".repeat(CELL_BYTES + 1)), "").contains("line 3 has a cell longer"));
    assert!(refusal(row("x".repeat(5 << 20)), "").contains("line 3 is longer"));
    assert!(refusal(format!("<table><tr><td>{}</table>", "x".repeat(5 << 20)), "").contains("limit of 4 MB"));
    assert!(refusal("<table><tr><td>x</table>".repeat(10_001), "").contains("10,000 tables"));
    assert!(read(row("x".repeat(201)), "").skipped[0].1.contains("200 characters"));
}

#[test]
fn not_a_table() {
    assert!(refusal("", "").contains("empty"));
    assert!(refusal("date,product,price\n", "").contains("no rows"));
    assert!(refusal("%PDF-1.7", "").contains("PDF"));
    assert!(refusal((0..4000).map(|byte| (byte * 7 % 251) as u8).collect::<Vec<_>>(), "").contains("not a table"));
    assert!(read_path(&std::env::temp_dir(), "").unwrap_err().contains("folder"));
}

#[test]
fn control_characters_reach_no_name_or_message() {
    let read =
        read("date,product,price,\x1b[2Jx\n2024-01-05,Le\x1b[31mek\x07,4,a\n2024-01-06,Leek,\x1b]0;x\x07,a\n", "");
    let shown = [&read.sources[0].key.product, &read.skipped[0].1, &read.notes[0]];
    assert!(shown.iter().all(|text| !text.contains(char::is_control)), "{shown:?}");
}
