//! Expected values are from statsmodels 0.15 and scikit-learn 1.9, on the airline series.

use cropdesk::methods::timeseries::*;

use crate::samples::{airline, noise};
use crate::support::assert_close;

#[test]
fn adf_matches_statsmodels() {
    let (levels, changes) = (airline(), difference(&airline(), 1));
    let cases = [
        (&levels, Terms::None, [2.483278018, 0.997997281, 13.0, -1.943251055]),
        (&levels, Terms::Constant, [-1.717017089, 0.422366775, 13.0, -2.884041834]),
        (&levels, Terms::Trend, [-2.147030308, 0.519681024, 13.0, -3.444817635]),
        (&changes, Terms::None, [-0.992265170, 0.291211257, 14.0, -1.943288933]),
        (&changes, Terms::Constant, [-2.717130598, 0.071120548, 14.0, -2.884397984]),
        (&changes, Terms::Trend, [-3.122623754, 0.100950772, 14.0, -3.445363150]),
    ];
    for (values, terms, expected) in cases {
        let test = adf(values, terms).unwrap();
        assert_close(&[test.statistic, test.p_value, test.lags as f64, test.critical[1]], &expected, 1e-7);
    }
}

#[test]
fn kpss_matches_statsmodels() {
    let figures =
        |values: &[f64], lags| kpss(values, lags).map(|test| [test.statistic, test.p_value, test.lags as f64]);
    assert_close(&figures(&airline(), None).unwrap(), &[1.668651324, 0.01, 8.0], 1e-8);
    assert_close(&figures(&difference(&airline(), 1), None).unwrap(), &[0.038304470, 0.1, 6.0], 1e-8);
    assert_close(&figures(&airline()[..40], Some(3)).unwrap(), &[0.850927088, 0.01, 3.0], 1e-8);
}

#[test]
fn correlations_match_statsmodels() {
    let changes = difference(&airline(), 1);
    let (plain, partial) = (acf(&changes, 12), pacf(&changes, 12));
    assert_close(&[1, 2, 8, 12].map(|lag| plain[lag]), &[0.19975134, -0.12010433, -0.33672146, 0.84142998], 1e-8);
    assert_close(&[1, 2, 8, 12].map(|lag| partial[lag]), &[0.19975134, -0.16665455, -0.49475715, 0.58604135], 1e-8);
    let test = ljung_box(&difference(&changes, 12), 10, 2).unwrap();
    assert_close(&[test.statistic, test.p_value], &[28.9868845, 3.18782958e-4], 1e-7);
}

#[test]
fn decomposition_matches_statsmodels() {
    let Decomposition { trend, season, remainder } = decompose(&airline(), 12).unwrap();
    assert_close(&[season[0], season[6], season[10]], &[-0.08581502, 0.21081643, -0.21584561], 1e-8);
    assert_close(&[trend[6], trend[137], remainder[50]], &[4.83727985, 6.15152593, 0.05730141], 1e-8);
    assert!(trend[5].is_nan() && trend[138].is_nan());
}

#[test]
fn ets_fits_at_least_as_well_as_statsmodels() {
    let simple = Ets::fit(&airline()[..60], Slope::None, 1).unwrap();
    assert_close(&[simple.alpha, simple.aicc], &[0.9999, aicc(52.820489, 3, 60)], 1e-3);
    let chosen = Ets::choose(&airline(), 12).unwrap();
    assert_eq!(chosen.name(), "ETS(A,A,A)");
    assert!(chosen.aicc <= aicc(272.1115, 17, 144));
    let ahead = chosen.forecast(&airline(), 12);
    assert_close(&[ahead[0], ahead[5], ahead[11]], &[6.1125, 6.4008, 6.1873], 0.06);
}

#[test]
fn the_lag_svr_matches_scikit_learn() {
    let changes = difference(&airline(), 1);
    assert_close(&LagSvr::fit(&changes).unwrap().forecast(&changes, 3), &[0.04001536, -0.04205302, 0.16018991], 3e-4);
}

#[test]
fn a_series_that_does_not_vary_has_no_tests() {
    for values in [vec![], vec![4.2], vec![4.2; 40], vec![f64::NAN; 40]] {
        assert!(adf(&values, Terms::Constant).is_none() && kpss(&values, None).is_none());
        assert!(acf(&values, 5).is_empty() && ljung_box(&values, 5, 0).is_none() && LagSvr::fit(&values).is_none());
    }
}

#[test]
fn gaps_are_filled_along_the_season() {
    let whole: Vec<f64> = (0..72).map(|at| [0.0, 0.0, 1.0, 0.0][at % 4]).collect();
    let mut holed = whole.clone();
    holed[30] = f64::NAN;
    assert_close(&fill_gaps(&holed, 4), &whole, 0.05);
}

#[test]
fn the_structural_model_finds_a_planted_season_and_fading_anomaly() {
    let season = |at: usize| 0.4 * (std::f64::consts::TAU * at as f64 / 12.0).sin();
    let mut anomaly = 0.0;
    let values = noise(1).take(240).enumerate().map(|(at, shock)| {
        anomaly = 0.55 * anomaly + 0.05 * shock;
        3.0 + season(at) + anomaly
    });
    let values: Vec<f64> = values.collect();
    let last = structural(&values, 12.0)[239];
    let expected = (1..=6).map(|step| 3.0 + season(239 + step) + anomaly * 0.55f64.powi(step as i32));
    let found: Vec<f64> = last.path[..6].iter().map(|&change| values[239] + f64::from(change)).collect();
    assert_close(&found, &expected.collect::<Vec<_>>(), 0.06);
    assert_close(&[last.season[2].into()], &[season(242) - season(239)], 0.04);
}

#[test]
fn a_trimmed_mean_is_scipys() {
    // scipy.stats.trim_mean([1, 2, 4, 8, 16, 32, 64, 1000], 0.25)
    assert_eq!(trimmed_mean(&mut [1000.0, 1.0, 8.0, 2.0, 64.0, 4.0, 32.0, 16.0], 0.25), 15.0);
    assert_eq!(trimmed_mean(&mut [3.0], 0.25), 3.0);
}

#[test]
fn a_median_regression_finds_planted_slopes_through_outliers() {
    let mut regression =
        MedianRegression::new([Prior::new(0.0, 1.0), Prior::new(0.0, 1.0), Prior::new(0.5, 0.0)], 20.0);
    let mut shocks = noise(5);
    for row in 0..4000 {
        let [a, b, c, error] = std::array::from_fn(|_| shocks.next().unwrap());
        let outlier = if row % 10 == 0 { 100.0 * a } else { 0.0 };
        regression.learn(&[a, b, c], 1.0, 0.7 * a - 0.4 * b + 0.3 * error + outlier);
        regression.refit();
    }
    assert_close(&regression.refit().terms(&[1.0; 3], 1.0).collect::<Vec<_>>(), &[0.7, -0.4, 0.5], 0.08);
}
