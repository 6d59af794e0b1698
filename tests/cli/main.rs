//! Tests of the command line, as users call it.

mod comments;
mod compatibility;
mod conditions;
mod diagnostic_codes;
mod diagnostics;
mod diff;
mod driver;
mod fmt;
mod golden_page;
mod hidden_columns;
mod import;
mod init;
mod limits;
mod markdown_edition;
mod odds;
mod output;
mod pages;
#[cfg(feature = "pdf")]
mod pdf;
mod processes;
mod project;
mod serve;
mod shipped_book;
mod table_reuse;
mod tables;
mod templates;
mod text_properties;
mod workbooks;
mod yaml;
