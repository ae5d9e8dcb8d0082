//! Expected values are from statsmodels 0.15, on the airline series.

use cropdesk::methods::arima::{Arima, Order};
use cropdesk::methods::timeseries::{log_likelihood, present};
use proptest::prelude::*;

use crate::samples::{airline, noise};
use crate::support::assert_close;

fn fit(values: &[f64], order: &str) -> Arima {
    Arima::fit(values, order.parse().unwrap(), 12).unwrap()
}

fn coefficients(model: &Arima) -> Vec<f64> {
    model.coefficients().into_iter().map(|(_, value)| value).collect()
}

fn ahead(model: &Arima, values: &[f64]) -> [f64; 3] {
    let forecast = model.forecast(values, 12);
    [forecast[0], forecast[5], forecast[11]]
}

#[test]
fn the_airline_model() {
    let model = fit(&airline(), "0,1,1,0,1,1");
    assert_close(&coefficients(&model), &[-0.4018, -0.5569], 1e-4);
    assert_close(&[model.log_likelihood], &[244.6965], 1e-3);
    assert_close(&ahead(&model, &airline()), &[6.110183, 6.368775, 6.168020], 1e-4);
}

#[test]
fn the_papers_orders() {
    let model = fit(&airline(), "(1,1,0)(1,1,0)");
    assert_eq!(model.name(), "ARIMA(1,1,0)(1,1,0)[12]");
    assert_close(&coefficients(&model), &[-0.37444, -0.46376], 2e-4);
    assert_close(&[model.log_likelihood], &[240.4064], 1e-3);
    assert_close(&ahead(&model, &airline()), &[6.113443, 6.373030, 6.187359], 1e-4);
}

#[test]
fn missing_periods_are_left_out_of_the_likelihood() {
    let mut values = airline();
    [5, 30, 31, 32, 77, 120, 142].into_iter().for_each(|at| values[at] = f64::NAN);
    let model = fit(&values, "0,1,1,0,1,1");
    assert_close(&coefficients(&model), &[-0.43229, -0.56423], 3e-4);
    assert_close(&ahead(&model, &values), &[6.113711, 6.372832, 6.172223], 1e-4);
    assert_eq!(present(&model.residuals(&values)).len(), 144 - 7 - 13);
}

#[test]
fn the_search_chooses_the_airline_model_as_r_does() {
    assert_eq!(Arima::choose(&airline(), 12).unwrap().name(), "ARIMA(0,1,1)(0,1,1)[12]");
}

#[test]
fn a_planted_autoregression_is_recovered_with_its_mean() {
    let mut earlier = [0.0; 2];
    let values = noise(3).take(20_000).map(|shock| {
        earlier = [0.9 * earlier[0] - 0.4 * earlier[1] + 0.1 * shock, earlier[0]];
        5.0 + earlier[0]
    });
    assert_close(&coefficients(&fit(&values.collect::<Vec<_>>(), "2,0,0")), &[0.9, -0.4, 5.0], 0.02);
}

#[test]
fn a_constant_series_is_forecast_as_itself() {
    assert_close(&Arima::choose(&[3.5; 50], 12).unwrap().forecast(&[3.5; 50], 3), &[3.5; 3], 1e-9);
}

#[test]
fn orders_are_bounded() {
    assert!(["", "1,1", "1,1,0,1", "a,b,c", "-1,0,0"].iter().all(|text| text.parse::<Order>().is_err()));
    assert_eq!("99,0,0".parse::<Order>().unwrap_err().to_string(), "the highest orders are 5,2,5,2,1,2");
}

proptest! {
    #![proptest_config(crate::support::cases(24))]

    /// The fit uses the Chandrasekhar recursions on differences; the filter keeps the full covariance of levels.
    #[test]
    fn both_likelihoods_agree(order in [0..3usize, 0..2usize, 0..3usize, 0..2usize, 0..2usize, 0..2usize], seed: u64) {
        let values: Vec<f64> = airline().iter().zip(noise(seed)).map(|(log, shock)| log + 0.05 * shock).collect();
        let model = Arima::fit(&values, Order::new(order), 12).unwrap();
        let mut filter = model.filter();
        let surprises: Vec<(f64, f64)> = values.iter().filter_map(|&value| filter.take(value)).collect();
        let squares = surprises.iter().map(|(error, variance)| error * error / variance).sum();
        let log_variances: f64 = surprises.iter().map(|(_, variance)| variance.ln()).sum();
        assert_close(&[log_likelihood(squares, surprises.len()) - log_variances / 2.0], &[model.log_likelihood], 2e-3);
    }
}
