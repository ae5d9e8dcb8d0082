//! Bands from past errors. A series' own errors say how large its errors run; those of the whole pool say how
//! many times that size holds 80% and 95% of them.

pub const LEVELS: [f64; 2] = [0.8, 0.95];

const BINS: usize = 160;
const BINS_AN_OCTAVE: f64 = 12.0;
/// The bin that starts at an error of the usual size.
const USUAL_BIN: f64 = 80.0;
/// Until errors are known they are taken to follow Laplace's law, with the weight of this many.
const PRIOR_ERRORS: f64 = 20.0;

/// How often errors of each size have come, in units of the size that was expected.
pub struct Spreads {
    counts: [f64; BINS],
    prior: [f64; BINS],
}

fn edge(bin: f64) -> f64 {
    ((bin - USUAL_BIN) / BINS_AN_OCTAVE).exp2()
}

impl Spreads {
    pub fn new() -> Spreads {
        let beyond = |bin: usize| if bin == 0 { 1.0 } else { (-edge(bin as f64)).exp() };
        Spreads {
            counts: [0.0; BINS],
            prior: std::array::from_fn(|bin| PRIOR_ERRORS * (beyond(bin) - beyond(bin + 1))),
        }
    }

    pub fn learn(&mut self, error: f64) {
        self.counts[((error.abs().log2() * BINS_AN_OCTAVE + USUAL_BIN) as usize).min(BINS - 1)] += 1.0;
    }

    pub fn fade(&mut self, fade: f64) {
        self.counts.iter_mut().for_each(|count| *count *= fade);
    }

    /// The half-width of each band.
    pub fn reaches(&self) -> [f64; 2] {
        LEVELS.map(|level| {
            let mut wanted = level * (PRIOR_ERRORS + self.counts.iter().sum::<f64>());
            for (bin, count) in self.counts.iter().zip(self.prior).map(|(seen, prior)| seen + prior).enumerate() {
                if count >= wanted {
                    return edge(bin as f64 + wanted / count);
                }
                wanted -= count;
            }
            edge(BINS as f64)
        })
    }
}

/// How one series' errors have compared with the size that the structural model expected.
#[derive(Clone, Default)]
pub struct Habit {
    sum: f64,
    count: f64,
}

impl Habit {
    pub fn learn(&mut self, error: f64, fade: f64) {
        *self = Habit { sum: self.sum * fade + error.abs().min(6.0), count: self.count * fade + 1.0 };
    }

    /// Starts from the mean absolute value of a standard normal variable. Neighbouring errors overlap and say
    /// little, so it leaves that slowly.
    pub fn size(&self) -> f64 {
        const USUAL: f64 = 0.8;
        const DOUBT: f64 = 40.0;
        (self.sum + USUAL * DOUBT) / (self.count + DOUBT)
    }
}
