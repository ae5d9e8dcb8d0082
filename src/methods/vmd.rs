//! Variational mode decomposition (Dragomiretskiy and Zosso, 2014) into a slow and a fast mode.
//!
//! The spectrum of a mirrored window is a real number times a fixed phase in every bin, and the updates only
//! apply real filters. So the phases are taken out once, and the iteration runs on real numbers.

use std::f64::consts::PI;
use std::sync::Arc;

use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftPlanner};

use super::stats::mean;

const ALPHA: f64 = 2000.0;
const TOLERANCE: f64 = 1e-7;
const MOST_PASSES: usize = 499;
/// Bins are summed in this many independent lanes, which the compiler turns into vector code.
const LANES: usize = 4;

type Lanes = [f64; LANES];

/// The two modes of a window, in its units. What neither explains is left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Modes {
    pub slow: Vec<f64>,
    pub fast: Vec<f64>,
    /// In cycles per sample, slow then fast.
    pub centres: [f64; 2],
}

/// A plan for windows of one length.
pub struct Vmd {
    forward: Arc<dyn Fft<f64>>,
    inverse: Arc<dyn Fft<f64>>,
    phases: Vec<Complex64>,
    frequencies: Vec<Lanes>,
}

impl Vmd {
    pub fn new(length: usize) -> Vmd {
        let mut planner = FftPlanner::new();
        let frequencies = (0..length).map(|bin| bin as f64 / (2 * length) as f64);
        Vmd {
            forward: planner.plan_fft_forward(2 * length),
            inverse: planner.plan_fft_inverse(2 * length),
            phases: frequencies.clone().map(|frequency| Complex64::cis(PI * frequency)).collect(),
            frequencies: in_lanes(frequencies),
        }
    }

    /// `window` holds prices, and has the planned length.
    pub fn split(&self, window: &[f64]) -> Modes {
        let length = self.phases.len();
        assert_eq!(window.len(), length);
        // Without this the stopping rule would depend on the currency.
        let level = mean(window);
        let mirrored = window.iter().chain(window.iter().rev());
        let mut signal: Vec<Complex64> = mirrored.map(|price| (price / level).into()).collect();
        self.forward.process(&mut signal);
        let spectrum = in_lanes(signal.iter().zip(&self.phases).map(|(bin, phase)| (bin * phase.conj()).re));

        let mut slow = vec![[0.0; LANES]; spectrum.len()];
        let mut fast = slow.clone();
        let mut centres = [0.0, 0.25];
        for _ in 0..MOST_PASSES {
            let moved = self.refine(&spectrum, &fast, &mut slow, &mut centres[0])
                + self.refine(&spectrum, &slow, &mut fast, &mut centres[1]);
            if moved <= TOLERANCE * signal.len() as f64 {
                break;
            }
        }

        // Both modes are real, so one transform returns them as its real and imaginary parts.
        signal[length] = Complex64::ZERO;
        for (bin, phase) in self.phases.iter().enumerate() {
            let both = Complex64::new(slow.as_flattened()[bin], fast.as_flattened()[bin]);
            signal[bin] = both * phase;
            signal[(2 * length - bin) % (2 * length)] = both * phase.conj();
        }
        self.inverse.process(&mut signal);
        let unit = level / signal.len() as f64;
        let (slow, fast) = signal[..length].iter().map(|both| (both.re * unit, both.im * unit)).unzip();
        Modes { slow, fast, centres }
    }

    /// Filters what the other mode leaves around `centre`, then moves the centre to the result's mean frequency.
    /// Returns the mode's squared change.
    fn refine(&self, spectrum: &[Lanes], other: &[Lanes], mode: &mut [Lanes], centre: &mut f64) -> f64 {
        let mut power = [0.0; LANES];
        let mut moment = [0.0; LANES];
        let mut moved = [0.0; LANES];
        let around = *centre;
        for (((whole, other), mode), frequency) in spectrum.iter().zip(other).zip(mode).zip(&self.frequencies) {
            for lane in 0..LANES {
                let value = (whole[lane] - other[lane]) / (1.0 + ALPHA * (frequency[lane] - around).powi(2));
                power[lane] += value * value;
                moment[lane] += value * value * frequency[lane];
                moved[lane] += (value - mode[lane]).powi(2);
                mode[lane] = value;
            }
        }
        let power: f64 = power.iter().sum();
        if power > 0.0 {
            *centre = moment.iter().sum::<f64>() / power;
        }
        moved.iter().sum()
    }
}

/// Padded with zeros.
fn in_lanes(values: impl ExactSizeIterator<Item = f64>) -> Vec<Lanes> {
    let mut lanes = vec![[0.0; LANES]; values.len().div_ceil(LANES)];
    lanes.as_flattened_mut().iter_mut().zip(values).for_each(|(place, value)| *place = value);
    lanes
}
