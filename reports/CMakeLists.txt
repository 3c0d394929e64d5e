headbench_add_layer(formats EMBED document.css sort_tables.js)
headbench_add_layer(tables)
headbench_add_layer(figures)
headbench_add_layer(page EMBED page.css)
