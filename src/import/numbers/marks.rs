//! Whether a column writes decimals with a point or a comma.

use anyhow::Result;

use super::spelling::{Spelling, value};
use crate::import::{Decimal, Hint, Question, Row, Table, Unclear};

/// The mark of a column: by the person's word, its own cells, its neighbours or the file's customs. `None` where
/// its cells need none, or use both.
pub fn decide(table: &Table, column: usize) -> Result<Option<Decimal>> {
    if table.options.decimal.is_some() {
        return Ok(table.options.decimal);
    }
    let sampled = Marks::of_sample(table, column);
    if sampled.is_mixed() || sampled.proven().is_some() {
        return Ok(sampled.proven());
    }
    let all = table.marks()?;
    let own = all.get(column).and_then(Option::as_ref).unwrap_or(&sampled);
    if own.is_mixed() || own.proven().is_some() {
        return Ok(own.proven());
    }
    let mut proven = all.iter().flatten().filter_map(Marks::proven);
    let neighbours = proven.next().filter(|&first| proven.all(|other| other == first));
    let first_cell = table.taste(column).next().unwrap_or("");
    let said = [&table.header[column], first_cell, table.options.currency.as_deref().unwrap_or("")];
    let continental = table.grid.delimiter() == Some(b';') || table.words.may_write_commas(&said.join(" "));
    Ok(own.infer(neighbours, continental)?)
}

/// What the cells of one column show.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Cells that can only be read with a decimal point, and those that can only be read with a comma.
    point: usize,
    comma: usize,
    /// Cells such as 1.234, and those of them that end in a zero.
    doubtful: usize,
    round: usize,
    /// The first of them, and its line.
    example: Option<(u32, String)>,
    /// Whole numbers just short of needing a thousands mark.
    hundreds: usize,
}

impl Marks {
    pub fn of_sample(table: &Table, column: usize) -> Marks {
        let mut marks = Marks::default();
        table.sample.iter().for_each(|row| marks.see(row, column));
        marks
    }

    /// No cell has a mark.
    pub fn is_silent(&self) -> bool {
        self.point + self.comma + self.doubtful == 0
    }

    /// Both marks are in use, too often for slips, as when each market types its own prices.
    fn is_mixed(&self) -> bool {
        let least = self.point.min(self.comma);
        least >= 2 && least * 20 >= self.point + self.comma
    }

    pub fn see(&mut self, row: &Row, column: usize) {
        let cell = row.cell(column);
        if cell.bytes().all(|byte| byte.is_ascii_digit()) {
            self.hundreds += usize::from(cell.len() == 3 && !row.is_typed(column));
            return;
        }
        let Some(spelling) = Spelling::of(cell).filter(|_| !row.is_typed(column)) else { return };
        for numeral in [spelling.numeral].into_iter().chain(spelling.upper) {
            if numeral.bytes().all(|byte| byte.is_ascii_digit()) {
                self.hundreds += usize::from(numeral.len() == 3);
                continue;
            }
            match (value(numeral, Decimal::Point), value(numeral, Decimal::Comma)) {
                (Some(_), None) => self.point += 1,
                (None, Some(_)) => self.comma += 1,
                (Some(one), Some(other)) if one != other => {
                    self.doubtful += 1;
                    self.round += usize::from(numeral.ends_with('0'));
                    self.example.get_or_insert_with(|| (row.line, numeral.into()));
                }
                _ => {}
            }
        }
    }

    /// The mark that the column's own cells prove. One odd cell among many doubtful ones proves nothing.
    fn proven(&self) -> Option<Decimal> {
        let lone = self.point.max(self.comma) == 1 && self.doubtful >= 20;
        let most = if self.point > self.comma { Decimal::Point } else { Decimal::Comma };
        (self.point != self.comma && !lone && !self.is_mixed()).then_some(most)
    }

    /// For a column that proves nothing: what its `neighbours` prove, else a point, unless the cells speak against
    /// it or the file may be `continental`.
    fn infer(&self, neighbours: Option<Decimal>, continental: bool) -> Result<Option<Decimal>, Question> {
        let Some((line, example)) = &self.example else { return Ok(None) };
        let with_point = !example.contains([',', '，']);
        let thousands = if with_point { Decimal::Comma } else { Decimal::Point };
        let like_thousands = self.hundreds > 0 || (self.doubtful >= 3 && self.round == self.doubtful);
        match neighbours {
            Some(mark) if mark == thousands || self.hundreds == 0 => Ok(Some(mark)),
            None if !(continental || with_point && like_thousands) => Ok(Some(Decimal::Point)),
            _ => {
                let hint = |mark| Some(Hint::Decimal(mark, value(example, mark)?));
                let hints = [Decimal::Point, Decimal::Comma].into_iter().filter_map(hint);
                Err(Unclear::Decimal(example.as_str().into()).ask(hints).on_line(*line))
            }
        }
    }
}
