headbench_add_layer(formats EMBED document.css document.js)
headbench_add_layer(tables)
headbench_add_layer(figures)
headbench_add_layer(page EMBED page.css ../../docs/glossary.md ../../docs/nightly.md)
