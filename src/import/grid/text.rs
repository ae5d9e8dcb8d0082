//! Bytes in any encoding, as UTF-8.

use std::io::Read;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use regex::bytes::Regex;

use crate::catalogue::say;
use crate::import::{Unpacked, quoted};

const CHUNK: u64 = 128 << 10;

#[derive(Clone)]
pub struct Text {
    file: Unpacked,
    pub encoding: &'static Encoding,
}

impl Text {
    pub fn new(file: Unpacked, label: Option<&str>) -> Result<Text> {
        let encoding = match label {
            None => detect(&file)?,
            Some(label) => named(label).with_context(|| say!(import_unknown_encoding, name = quoted(label)))?,
        };
        Ok(Text { file, encoding })
    }

    pub fn read(&self) -> Result<impl Read + Send + use<>> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(self.encoding)).bom_override(true).strip_bom(true);
        Ok(decoder.build_with_buffer(self.file.read()?, vec![0; 64 << 10])?)
    }

    /// Enough of the beginning to tell the format by.
    pub fn head(&self) -> Result<String> {
        let mut head = Vec::new();
        self.read()?.take(CHUNK).read_to_end(&mut head)?;
        let controls = head.iter().filter(|&&byte| byte < 9).count();
        ensure!(controls <= 4 + head.len() / 100, say!(import_not_a_table));
        Ok(String::from_utf8_lossy(&head).into_owned())
    }
}

/// By a web label, or by the names that Windows and Python use.
fn named(label: &str) -> Option<&'static Encoding> {
    let label = label.to_lowercase().replace('_', "-");
    let label = match label.as_str() {
        "cp949" => "euc-kr",
        "cp936" => "gbk",
        "cp950" => "big5",
        "cp932" => "shift_jis",
        "latin-1" => "latin1",
        "utf-8-sig" => "utf-8",
        other => other,
    };
    Encoding::for_label_no_replacement(label.as_bytes())
}

/// The legacy encoding that a page or an XML file names at its top.
fn declared(head: &[u8]) -> Option<&'static Encoding> {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?i-u)<(?:meta|\?xml)[^>]*(?:charset|encoding)\s*=\s*["']?([\w-]+)"#).unwrap());
    let encoding = Encoding::for_label_no_replacement(&DECLARATION.captures(head)?[1])?;
    Some(encoding).filter(|encoding| encoding.output_encoding() != UTF_8)
}

/// Judges by the first stretch that is not plain ASCII, however far into the file it lies.
fn detect(file: &Unpacked) -> Result<&'static Encoding> {
    let head = file.head(512)?;
    if let Some((encoding, _)) = Encoding::for_bom(&head) {
        return Ok(encoding);
    }
    for (encoding, first) in [(UTF_16BE, 0), (UTF_16LE, 1)] {
        if head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > 2 + head.len() / 8 {
            return Ok(encoding);
        }
    }
    let mut reader = file.read()?;
    let mut chunk = Vec::with_capacity(2 * CHUNK as usize);
    while chunk.is_ascii() {
        chunk.clear();
        if reader.by_ref().take(CHUNK).read_to_end(&mut chunk)? == 0 {
            return Ok(UTF_8);
        }
    }
    let ended = reader.take(CHUNK).read_to_end(&mut chunk)? < CHUNK as usize;
    // One damaged character must not turn the rest of a UTF-8 file into nonsense.
    let (sound, damaged) = chunk.utf8_chunks().fold((0, 0), |(sound, damaged), part| {
        let accented = part.valid().chars().filter(|c| !c.is_ascii()).count();
        (sound + accented, damaged + usize::from(!part.invalid().is_empty()))
    });
    if sound >= 4 * damaged {
        return Ok(UTF_8);
    }
    if let Some(encoding) = declared(&file.head(4096)?) {
        return Ok(encoding);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&chunk, ended);
    Ok(detector.guess(None, Utf8Detection::Deny))
}
