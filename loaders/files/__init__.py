"""Readers of files. A file is read whole, and only when its digest is new.

Each cell of a spreadsheet lands, or a remark says why not. tables.py takes a file through these steps:

    formats/     bytes to sheets of text cells, a module for each format
    grid.py      a sheet in memory
    layout/      the grid cut into blocks, each with a title, a header, entries and a footer
    account.py   which table of the source reads which block, and what no table reads
    rows.py      a block's entries as rows to land, parsed by values/ and without their totals/
    remarks.py   what became of the block's other cells
"""
