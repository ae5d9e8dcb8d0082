//! tvp_var
