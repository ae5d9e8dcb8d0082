//! xlsx, xlsb, xls and ods, whatever the file's name says.

use std::io::{self, BufReader, Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Context, Result, anyhow};
use calamine::{Data, DataRef, Dimensions, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx};
use zip::ZipArchive;

use super::sheet::Sheet;
use crate::import::Unpacked;
use crate::import::limits::{DOCUMENT_BYTES, check_size};

const DAMAGED: &str = "the workbook is damaged, cut short or locked with a password";

pub fn read(file: &Unpacked) -> Result<Vec<Sheet>> {
    check_size(file.bytes, DOCUMENT_BYTES, "the workbook")?;
    // calamine indexes by offsets that it reads from the file, and panics on some damaged ones.
    catch_unwind(AssertUnwindSafe(|| sheets(open(file)?))).map_err(|_| anyhow!(DAMAGED))?
}

fn open(file: &Unpacked) -> Result<Sheets<impl Read + Seek + use<>>> {
    let reader = BufReader::new(file.open()?);
    if !file.head(2)?.starts_with(b"PK") {
        return Ok(Sheets::Xls(Xls::new(reader).context(DAMAGED)?));
    }
    let mut archive = ZipArchive::new(BufReader::new(file.open()?)).context(DAMAGED)?;
    let (mut declared, mut unpacked) = (0u64, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).context(DAMAGED)?;
        declared = declared.saturating_add(part.size());
        check_size(declared, DOCUMENT_BYTES, "the workbook's unpacked size")?;
        // The declared size may be false, and unpacking also proves the checksum.
        unpacked += io::copy(&mut part.take(DOCUMENT_BYTES + 1 - unpacked), &mut io::sink()).context(DAMAGED)?;
        check_size(unpacked, DOCUMENT_BYTES, "the workbook's unpacked size")?;
    }
    Ok(if archive.index_for_name("content.xml").is_some() {
        Sheets::Ods(Ods::new(reader).context(DAMAGED)?)
    } else if archive.index_for_name("xl/workbook.bin").is_some() {
        Sheets::Xlsb(Xlsb::new(reader).context(DAMAGED)?)
    } else {
        Sheets::Xlsx(Xlsx::new(reader).context(DAMAGED)?)
    })
}

fn sheets(mut book: Sheets<impl Read + Seek>) -> Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    for about in book.sheets_metadata().to_vec() {
        let mut sheet = Sheet::new(&about.name, &sheets);
        sheet.hidden = about.visible != SheetVisible::Visible;
        if about.typ == SheetType::WorkSheet {
            fill(&mut book, &mut sheet)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn fill(book: &mut Sheets<impl Read + Seek>, sheet: &mut Sheet) -> Result<()> {
    if let Sheets::Xlsx(book) = book {
        let mut cells = book.worksheet_cells_reader(&sheet.name).context(DAMAGED)?;
        while let Some(cell) = cells.next_cell().context(DAMAGED)? {
            let (row, column) = cell.get_position();
            let (line, column) = (row.saturating_add(1), column as usize);
            match cell.get_value() {
                DataRef::SharedString(text) => sheet.put(line, column, text, false)?,
                other => put(sheet, line, column, &other.clone().into())?,
            }
        }
    } else {
        let range = book.worksheet_range(&sheet.name).context(DAMAGED)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            put(sheet, top + row as u32 + 1, left as usize + column, value)?;
        }
    }
    let merged = match book {
        Sheets::Xlsx(book) if sheet.has_holes() => book.merge_cells_by_sheet_name(&sheet.name).context(DAMAGED)?,
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(&sheet.name).context(DAMAGED)?,
        _ => Vec::new(),
    };
    for Dimensions { start, end } in merged {
        sheet.fill_down(start.0.saturating_add(1), end.0.saturating_add(1), start.1 as usize);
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
