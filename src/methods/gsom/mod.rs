//! gsom
