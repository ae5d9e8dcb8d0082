//! The rows of one reply, whether it is CSV or JSON.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use serde_json::Value;

use super::Failure;
use super::publisher::{Format, Request};
use super::template::Fields;

pub(super) type Visit<'a> = &'a mut dyn FnMut(Fields) -> Result<(), Failure>;

pub(super) enum Reply {
    Json(Value),
    /// Read as it is visited, since it may be hundreds of megabytes.
    Csv(Box<csv::Reader<BufReader<File>>>),
}

impl Reply {
    pub fn open(body: File, request: &Request) -> Result<Reply, Failure> {
        let mut body = BufReader::new(body);
        if request.format == Format::Json {
            let failure = |error: serde_json::Error| if error.is_eof() { Failure::Cut } else { Failure::Unreadable };
            return serde_json::from_reader(body).map(Reply::Json).map_err(failure);
        }
        if let Some(marker) = &request.after {
            body.by_ref()
                .lines()
                .map_while(Result::ok)
                .find(|line| line.trim() == marker)
                .ok_or(Failure::Unreadable)?;
        }
        let markup = body
            .fill_buf()
            .map_err(|_| Failure::Disk)?
            .trim_ascii_start()
            .first()
            .is_some_and(|first| b"<{[".contains(first));
        if markup { Err(Failure::Unreadable) } else { Ok(Reply::Csv(Box::new(csv::Reader::from_reader(body)))) }
    }

    /// A field of the reply as a whole, such as its status.
    pub fn field(&self, path: &str) -> Option<String> {
        if let Reply::Json(root) = self { text_at(root, path) } else { None }
    }

    /// A JSON row also has the fields of whatever holds it. A CSV reply can be visited only once.
    pub fn each_row(&mut self, rows: &str, visit: Visit) -> Result<(), Failure> {
        match self {
            Reply::Json(root) => {
                let path: Vec<&str> = rows.split('.').filter(|step| !step.is_empty()).chain(["*"]).collect();
                descend(&mut vec![root], &path, visit)
            }
            Reply::Csv(table) => {
                let header = table.headers().map_err(|_| Failure::Unreadable)?.clone();
                table.records().try_for_each(|record| {
                    let record = record.map_err(|_| Failure::Unreadable)?;
                    let column = |name: &str| header.iter().position(|own| own.trim().eq_ignore_ascii_case(name));
                    visit(&|name| Some(record.get(column(name)?)?.into()))
                })
            }
        }
    }
}

fn child<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        Value::Object(fields) => {
            fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(step)).map(|(_, value)| value)
        }
        _ => None,
    }
}

fn text_at(value: &Value, path: &str) -> Option<String> {
    Some(match path.split('.').try_fold(value, child)? {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    })
}

/// `holders` leads from the root to the current value.
fn descend(holders: &mut Vec<&Value>, path: &[&str], visit: Visit) -> Result<(), Failure> {
    let Some((&step, rest)) = path.split_first() else {
        return visit(&|name| holders.iter().rev().find_map(|holder| text_at(holder, name)));
    };
    let here = holders[holders.len() - 1];
    let children: Vec<&Value> = match (step, here) {
        ("*", Value::Array(items)) => items.iter().collect(),
        ("*", Value::Null) => Vec::new(),
        _ => vec![child(here, step).ok_or_else(|| Failure::Layout { field: step.into() })?],
    };
    children.into_iter().try_for_each(|child| {
        holders.push(child);
        descend(holders, rest, visit)?;
        holders.pop();
        Ok(())
    })
}
