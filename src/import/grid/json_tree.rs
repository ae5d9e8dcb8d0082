//! A JSON document in the order of its keys, in a fraction of the memory that `serde_json::Value` takes.

use std::fmt::{self, Write};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::import::limits::{check_cells, check_document};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Null,
    Text,
    Number,
    List,
    Object,
}

/// Its key and its text follow those of the node before.
struct Node {
    kind: Kind,
    key_end: u32,
    text_end: u32,
    /// The first node that is not inside this one.
    next: u32,
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    text: String,
}

impl Tree {
    pub fn parse<'de>(mut json: serde_json::Deserializer<impl serde_json::de::Read<'de>>) -> serde_json::Result<Tree> {
        let mut tree = Tree::default();
        Growing(&mut tree).deserialize(&mut json)?;
        json.end()?;
        Ok(tree)
    }

    pub fn root(&self) -> Value<'_> {
        Value { tree: self, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    tree: &'a Tree,
    index: usize,
}

impl<'a> Value<'a> {
    fn node(self) -> &'a Node {
        &self.tree.nodes[self.index]
    }

    pub fn kind(self) -> Kind {
        self.node().kind
    }

    pub fn is_scalar(self) -> bool {
        !matches!(self.kind(), Kind::List | Kind::Object)
    }

    /// Empty outside an object.
    pub fn key(self) -> &'a str {
        let start = self.index.checked_sub(1).map_or(0, |before| self.tree.nodes[before].text_end);
        &self.tree.text[start as usize..self.node().key_end as usize]
    }

    /// Empty for a null, a list or an object.
    pub fn text(self) -> &'a str {
        &self.tree.text[self.node().key_end as usize..self.node().text_end as usize]
    }

    pub fn children(self) -> impl Iterator<Item = Value<'a>> + Clone {
        let inside = move |index: usize| (index < self.node().next as usize).then_some(Value { index, ..self });
        std::iter::successors(inside(self.index + 1), move |child| inside(child.node().next as usize))
    }

    pub fn first(self) -> Option<Value<'a>> {
        self.children().next()
    }

    pub fn len(self) -> usize {
        self.children().count()
    }
}

/// Adds one value to a tree, whose text ends with that value's key.
struct Growing<'a>(&'a mut Tree);

impl Growing<'_> {
    fn push<E: Error>(&mut self, kind: Kind, text: impl fmt::Display) -> Result<usize, E> {
        let tree = &mut *self.0;
        let index = tree.nodes.len();
        let key_end = tree.text.len() as u32;
        write!(tree.text, "{text}").map_err(E::custom)?;
        check_cells(index).and_then(|()| check_document(tree.text.len() as u64)).map_err(E::custom)?;
        tree.nodes.push(Node { kind, key_end, text_end: tree.text.len() as u32, next: index as u32 + 1 });
        Ok(index)
    }

    fn scalar<E: Error>(mut self, kind: Kind, text: impl fmt::Display) -> Result<(), E> {
        self.push(kind, text).map(drop)
    }

    fn close(self, index: usize) {
        self.0.nodes[index].next = self.0.nodes.len() as u32;
    }
}

impl<'de> DeserializeSeed<'de> for Growing<'_> {
    type Value = ();
    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Growing<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let index = self.push::<A::Error>(Kind::Object, "")?;
        while let Some(key) = map.next_key::<String>()? {
            self.0.text.push_str(&key);
            map.next_value_seed(Growing(self.0))?;
        }
        self.close(index);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        let index = self.push::<A::Error>(Kind::List, "")?;
        while list.next_element_seed(Growing(self.0))?.is_some() {}
        self.close(index);
        Ok(())
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<(), E> {
        self.scalar(Kind::Text, value)
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(Kind::Text, value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        self.scalar(Kind::Number, value)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.scalar(Kind::Number, value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.scalar(Kind::Number, value)
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.scalar(Kind::Null, "")
    }
}
