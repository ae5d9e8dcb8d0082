//! One table in every format and encoding.

use std::io::{Cursor, Write};

use encoding_rs::{BIG5, EUC_KR, GBK, WINDOWS_1252};
use flate2::write::GzEncoder;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use zip::write::SimpleFileOptions;

use crate::reader::{read, refusal};

pub const CSV: &str = "date,product,price\n2024-01-05,\"Leek, large\",1.234\n2024-01-06,Kale,5.5\n";
const QUOTES: [&str; 2] = ["Leek, large 2024-01-05 1.234", "Kale 2024-01-06 5.5"];
pub const JSON: &str = r#"{"total": 2, "fields": [{"id": "date"}], "data": {"list": [
    {"date": "2024-01-05", "product": {"name": "Leek, large"}, "price": 1.234, "tags": [1, 2]},
    {"price": "5.5", "date": "2024-01-06", "product": {"name": "Kale"}, "note": null}]}}"#;
pub const HTML: &str = "Prices<table><tr><td>menu</table><TABLE><tr><th>date<th>product<th>price\
    <tr><td>2024-01-05<td><b>Leek</b>,&nbsp;large<td>1.234<script>9</script><tr><td>2024-01-06<td>Kale<td>5.5</TABLE>";

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::default());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn workbook() -> Vec<u8> {
    let mut book = Workbook::new();
    let notes = book.add_worksheet().set_name("Notes").unwrap();
    notes.write_column(0, 0, (0..30).map(|_| "Collected every morning")).unwrap();
    let sheet = book.add_worksheet().set_name("Prices").unwrap();
    sheet.write_row(2, 1, ["date", "product", "price"]).unwrap();
    for (row, day, product, price) in [(3, 5, "Leek, large", 1.234), (4, 6, "Kale", 5.5)] {
        let date = ExcelDateTime::from_ymd(2024, 1, day).unwrap();
        sheet.write_with_format(row, 1, &date, &Format::new().set_num_format("dd/mm/yy")).unwrap();
        sheet.write(row, 2, product).unwrap().write(row, 3, price).unwrap();
    }
    book.save_to_buffer().unwrap()
}

pub fn ods() -> Vec<u8> {
    let text = |text: &str| {
        format!("<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>")
    };
    let row = |date: &str, product: &str, price: f64| {
        format!(
            "<table:table-row><table:table-cell office:value-type=\"date\" office:date-value=\"{date}\"/>{}\
             <table:table-cell office:value-type=\"float\" office:value=\"{price}\"/></table:table-row>",
            text(product)
        )
    };
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"A\"><table:table-row>{}\
         </table:table-row>{}{}</table:table></office:spreadsheet></office:body></office:document-content>",
        ["date", "product", "price"].map(text).concat(),
        row("2024-01-05", "Leek, large", 1.234),
        row("2024-01-06", "Kale", 5.5)
    );
    zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

#[test]
fn every_format_gives_the_same_quotes() {
    let lines = "{\"date\":\"2024-01-05\",\"product\":\"Leek, large\",\"price\":1.234}\n\n\
                 {\"date\":\"2024-01-06\",\"product\":\"Kale\",\"price\":5.5}";
    let files: [(&str, Vec<u8>); 16] = [
        ("csv", CSV.into()),
        ("mark", format!("\u{feff}{CSV}").into()),
        ("mac", CSV.replace('\n', "\r").into()),
        ("doubled returns", CSV.replace('\n', "\r\r\n").into()),
        ("spaced", "date, product, price\n2024-01-05, \"Leek, large\", 1.234\n2024-01-06, Kale, 5.5".into()),
        ("tabs", "date\tproduct\tprice\n2024-01-05\tLeek, large\t1.234\n2024-01-06\tKale\t5.5".into()),
        ("declared", "sep=;\ndate;product;price\n2024-01-05;Leek, large;1,234\n2024-01-06;Kale;5,5".into()),
        ("utf-16", CSV.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("gzip", gzip(CSV.as_bytes())),
        ("zip", zip(&[("prices.csv", CSV.as_bytes())])),
        ("json", JSON.into()),
        (
            "json rows",
            r#"[["date","product","price"],["2024-01-05","Leek, large",1.234],["2024-01-06","Kale",5.5]]"#.into(),
        ),
        ("json lines", lines.into()),
        ("html", HTML.into()),
        ("xlsx", workbook()),
        ("ods", ods()),
    ];
    for (name, bytes) in files {
        assert_eq!(
            crate::reader::read_named("file", bytes, "").map(|read| read.quotes()),
            Ok(QUOTES.map(String::from).into()),
            "{name}"
        );
    }
}

#[test]
fn legacy_encodings() {
    let cases = [
        (GBK, "日期,品名,平均价", "大蒜"),
        (BIG5, "日期,產品,平均價", "茼蒿"),
        (EUC_KR, "날짜,품목,가격", "마늘"),
        (WINDOWS_1252, "Fecha,Artículo,Precio", "Limón"),
    ];
    for (encoding, header, product) in cases {
        let text = format!("{header}\n2024-01-05,{product},4\n");
        assert_eq!(read(encoding.encode(&text).0, "").sources[0].key.product, product);
    }
    let late = format!("date,product,price\n{}2024-01-05,Limón,4\n", "2024-01-05,Leek,4\n".repeat(20_000));
    assert_eq!(read(WINDOWS_1252.encode(&late).0, "").sources[1].key.product, "Limón");
}

#[test]
fn sheets_are_chosen_by_name_or_number() {
    assert_eq!(read(workbook(), "--sheet prices").quotes(), QUOTES);
    assert_eq!(read(workbook(), "--sheet 2").rows[0].1.line, 4);
    assert!(refusal(workbook(), "--sheet 2025").contains("\"Notes\", \"Prices\""));
}

#[test]
fn merged_cells_reach_down() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["variety", "product", "date", "price"]).unwrap();
    sheet.merge_range(1, 0, 2, 0, "Pot", &Format::new()).unwrap();
    sheet.write_row(1, 1, ["Leek", "2024-01-05", "4"]).unwrap().write_row(2, 1, ["Leek", "2024-01-06", "5"]).unwrap();
    let page = "<table><tr><td>variety<td>product<td>date<td>price<tr><td rowspan=2>Pot<td>Leek<td>2024-01-05<td>4\
                <tr><td>Leek<td>2024-01-06<td>5</table>";
    for bytes in [book.save_to_buffer().unwrap(), page.into()] {
        assert_eq!(read(bytes, "").quotes(), ["Leek/Pot 2024-01-05 4", "Leek/Pot 2024-01-06 5"]);
    }
}

#[test]
fn dates_that_a_spreadsheet_flipped() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["date", "product", "price"]).unwrap();
    for day in 10..15 {
        let row = u32::from(day) - 9;
        match ExcelDateTime::from_ymd(2024, day, 3) {
            Ok(wrong) => sheet.write_with_format(row, 0, &wrong, &Format::new().set_num_format("m/d/yyyy")),
            Err(_) => sheet.write(row, 0, format!("{day}/03/2024")),
        }
        .unwrap();
        sheet.write_row(row, 1, ["Leek", "4"]).unwrap();
    }
    let bytes = book.save_to_buffer().unwrap();
    assert!(refusal(&bytes, "").contains("--date-order dmy"));
    assert_eq!(
        read(&bytes, "--date-order dmy").days(),
        (10..15).map(|day| format!("2024-03-{day}")).collect::<Vec<_>>()
    );
}

#[test]
fn a_file_cut_short_is_refused() {
    for bytes in [gzip(CSV.as_bytes()), workbook(), JSON.into(), HTML.into()] {
        refusal(&bytes[..bytes.len() - 9], "");
    }
}
