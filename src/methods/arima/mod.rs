//! arima
