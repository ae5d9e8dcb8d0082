//! xlsx, xlsb, xls and ods, whatever the file's name says.

use std::fs::File;
use std::io::{BufReader, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow};
use calamine::{Data, DataRef, Dimensions, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx};
use memchr::memmem;
use zip::ZipArchive;

use super::number_format::NumberFormat;
use super::sheet::Sheet;
use super::xml;
use crate::catalogue::say;
use crate::import::Unpacked;
use crate::import::limits::{DOCUMENT_BYTES, check_document, check_unpacked};
use crate::import::vocabulary::Vocabulary;

type Archive = ZipArchive<BufReader<File>>;

fn damaged() -> String {
    say!(import_workbook_damaged)
}

pub fn read(file: &Unpacked, words: &Vocabulary) -> Result<Vec<Sheet>> {
    check_document(file.bytes)?;
    // calamine indexes by offsets that it reads from the file, and panics on some damaged ones.
    catch_unwind(AssertUnwindSafe(|| sheets(file, words))).map_err(|_| anyhow!(damaged()))?
}

fn sheets(file: &Unpacked, words: &Vocabulary) -> Result<Vec<Sheet>> {
    let reader = BufReader::new(file.open()?);
    if !file.head(2)?.starts_with(b"PK") {
        return fill_all(Sheets::Xls(Xls::new(reader).with_context(damaged)?), words);
    }
    let mut archive = ZipArchive::new(BufReader::new(file.open()?)).with_context(damaged)?;
    let hiding = check_parts(&mut archive)?;
    if archive.index_for_name("content.xml").is_some() {
        return fill_all(Sheets::Ods(Ods::new(reader).with_context(damaged)?), words);
    }
    if archive.index_for_name("xl/workbook.bin").is_some() {
        return fill_all(Sheets::Xlsb(Xlsb::new(reader).with_context(damaged)?), words);
    }
    let mut sheets = fill_all(Sheets::Xlsx(Xlsx::new(reader).with_context(damaged)?), words)?;
    for sheet in sheets.iter_mut().filter(|sheet| sheet.filled > 0 && !hiding.is_empty()) {
        let part = xml::part_of(&sheet.name, &mut archive).with_context(damaged)?;
        if let Some(index) = part.and_then(|part| archive.index_for_name(&part)).filter(|index| hiding.contains(index))
        {
            sheet.hidden_lines = xml::hidden_lines(archive.by_index(index)?).with_context(damaged)?;
        }
    }
    Ok(sheets)
}

/// Unpacks every part, since its declared size may be false and that also proves its checksum. Gives the parts that
/// hide something.
fn check_parts(archive: &mut Archive) -> Result<Vec<usize>> {
    const CHUNK: u64 = 256 << 10;
    const HIDING: [&str; 2] = ["hidden=\"1", "hidden=\"true"];
    let mut declared = 0u64;
    let mut unpacked = 0;
    let mut hiding = Vec::new();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).with_context(damaged)?;
        declared = declared.saturating_add(part.size());
        check_unpacked(declared, DOCUMENT_BYTES)?;
        let mut chunk = Vec::new();
        let mut hides = false;
        while let count @ 1.. = part.by_ref().take(CHUNK).read_to_end(&mut chunk).with_context(damaged)? {
            unpacked += count as u64;
            check_unpacked(unpacked, DOCUMENT_BYTES)?;
            hides |= HIDING.iter().any(|sign| memmem::find(&chunk, sign.as_bytes()).is_some());
            chunk.drain(..chunk.len().saturating_sub(HIDING[1].len()));
        }
        hiding.extend(hides.then_some(index));
    }
    Ok(hiding)
}

fn fill_all(mut book: Sheets<BufReader<File>>, words: &Vocabulary) -> Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    for about in book.sheets_metadata().to_vec() {
        let mut sheet = Sheet::new(&about.name, &sheets);
        sheet.hidden = about.visible != SheetVisible::Visible;
        if about.typ == SheetType::WorkSheet {
            fill(&mut book, &mut sheet, words)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn fill(book: &mut Sheets<BufReader<File>>, sheet: &mut Sheet, words: &Vocabulary) -> Result<()> {
    if let Sheets::Xlsx(book) = book {
        stream_cells(book, sheet, words)?;
    } else {
        let range = book.worksheet_range(&sheet.name).with_context(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            put(sheet, top + row as u32 + 1, left as usize + column, value)?;
        }
    }
    let merged = match book {
        Sheets::Xlsx(book) if sheet.has_holes() => book.merge_cells_by_sheet_name(&sheet.name).with_context(damaged)?,
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(&sheet.name).with_context(damaged)?,
        _ => Vec::new(),
    };
    for Dimensions { start, end } in merged {
        sheet.fill_down(start.0.saturating_add(1), end.0.saturating_add(1), start.1 as usize)?;
    }
    Ok(())
}

fn stream_cells(book: &mut Xlsx<BufReader<File>>, sheet: &mut Sheet, words: &Vocabulary) -> Result<()> {
    let mut cells = book.worksheet_cells_reader(&sheet.name).with_context(damaged)?;
    let formats: Vec<_> = cells.styles().iter().map(|style| NumberFormat::of(style, words)).collect();
    while let Some((cell, style)) = cells.next_cell_with_style_id().with_context(damaged)? {
        let (row, column) = cell.get_position();
        let line = row.saturating_add(1);
        let column = column as usize;
        match (cell.get_value(), formats.get(style).and_then(Option::as_ref)) {
            (DataRef::SharedString(text), _) => sheet.put(line, column, text, false)?,
            (DataRef::Float(value), Some(format)) => sheet.put(line, column, format.show(*value), true)?,
            (DataRef::Int(value), Some(format)) => sheet.put(line, column, format.show(*value as f64), true)?,
            // The "s" of "Rs #,##0" passes for seconds.
            (DataRef::DateTime(value), Some(format)) => sheet.put(line, column, format.show(value.as_f64()), true)?,
            (other, _) => put(sheet, line, column, &other.clone().into())?,
        }
    }
    Ok(())
}

fn put(sheet: &mut Sheet, line: u32, column: usize, value: &Data) -> Result<()> {
    match value {
        Data::DateTime(moment) if moment.is_datetime() && (1.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let time = if (hour, minute, second) == (0, 0, 0) {
                String::new()
            } else {
                format!(" {hour:02}:{minute:02}:{second:02}")
            };
            sheet.put(line, column, format_args!("{year:04}-{month:02}-{day:02}{time}"), true)
        }
        _ => sheet.put(line, column, value, matches!(value, Data::Int(_) | Data::Float(_) | Data::DateTimeIso(_))),
    }
}
