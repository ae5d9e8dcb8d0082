//! Knowing a row's cells again without copying them.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Some cells, joined with a byte that UTF-8 never holds.
#[derive(Default)]
pub struct Spelling(Vec<u8>);

impl Spelling {
    const JOINT: u8 = 0xff;

    #[inline]
    pub fn set<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        self.0.clear();
        for cell in cells {
            self.0.extend_from_slice(cell.as_bytes());
            self.0.push(Spelling::JOINT);
        }
    }

    #[inline(always)]
    pub fn is<'a>(&self, mut cells: impl Iterator<Item = &'a str>) -> bool {
        let after = |rest: &[u8], cell: &str| {
            let same = rest.get(cell.len()) == Some(&Spelling::JOINT)
                && (cell.is_empty() || rest.starts_with(cell.as_bytes()));
            same.then_some(cell.len() + 1)
        };
        cells.try_fold(0, |at, cell| Some(at + after(&self.0[at..], cell)?)) == Some(self.0.len())
    }
}

/// A value for each number and spelling that has been met.
pub struct Spellings<T> {
    met: Vec<(usize, Spelling, T)>,
    /// Hashes, with places in `met`.
    places: HashTable<(u64, usize)>,
    hashing: RandomState,
    /// The place that was found last, and how far that was from the one before. A file goes series by series, or
    /// through its series in the same order each day.
    last: usize,
    stride: usize,
}

impl<T> Spellings<T> {
    pub fn new() -> Spellings<T> {
        Spellings { met: Vec::new(), places: HashTable::new(), hashing: RandomState::default(), last: 0, stride: 0 }
    }

    pub fn len(&self) -> usize {
        self.met.len()
    }

    fn hash<'a>(&self, number: usize, cells: impl Iterator<Item = &'a str>) -> u64 {
        let mut hasher = self.hashing.build_hasher();
        hasher.write_usize(number);
        cells.for_each(|cell| hasher.write(cell.as_bytes()));
        hasher.finish()
    }

    #[inline(always)]
    pub fn get<'a>(&mut self, number: usize, cells: impl Iterator<Item = &'a str> + Clone) -> Option<&T> {
        let is_it = |place: usize| self.met.get(place).is_some_and(|met| met.0 == number && met.1.is(cells.clone()));
        let mut place = self.last + self.stride;
        if !is_it(place) {
            let hash = self.hash(number, cells.clone());
            place = self.places.find(hash, |&(other, place)| other == hash && is_it(place))?.1;
            self.stride = usize::from(place != self.last);
        }
        self.last = place;
        Some(&self.met[place].2)
    }

    pub fn insert<'a>(&mut self, number: usize, cells: impl Iterator<Item = &'a str> + Clone, value: T) {
        let hash = self.hash(number, cells.clone());
        let mut spelling = Spelling::default();
        spelling.set(cells);
        self.places.insert_unique(hash, (hash, self.met.len()), |&(hash, _)| hash);
        self.met.push((number, spelling, value));
    }
}
