# What tabular.py makes an xlsx workbook of. DuckDB writes the rows, in seconds where openpyxl would take minutes.

# What the files below have for each sheet, from its number and its title.
entries:
  types: >-
    <Override PartName="/xl/worksheets/sheet{0}.xml"
    ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"/>
  relationships: >-
    <Relationship Id="rId{0}" Target="worksheets/sheet{0}.xml"
    Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/>
  sheets: <sheet name="{1}" sheetId="{0}" r:id="rId{0}"/>

# The files of a workbook, but for its sheets.
files:
  "[Content_Types].xml": >-
    <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Override PartName="/xl/workbook.xml"
    ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>
    <Override PartName="/xl/styles.xml"
    ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml"/>
    {types}
    </Types>
  _rels/.rels: >-
    <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
    <Relationship Id="rId1" Target="xl/workbook.xml"
    Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
    </Relationships>
  xl/_rels/workbook.xml.rels: >-
    <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
    {relationships}
    <Relationship Id="styles" Target="styles.xml"
    Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/styles"/>
    </Relationships>
  xl/workbook.xml: >-
    <workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
    <bookViews><workbookView/></bookViews>
    <sheets>{sheets}</sheets>
    </workbook>
  # The cell styles 1 to 6 are those of a date, a timestamp, a time, an interval, an amount and a heading.
  xl/styles.xml: >-
    <styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
    <numFmts count="4">
    <numFmt numFmtId="164" formatCode="yyyy-mm-dd"/>
    <numFmt numFmtId="165" formatCode="yyyy-mm-dd h:mm:ss"/>
    <numFmt numFmtId="166" formatCode="[hh]:mm:ss"/>
    <numFmt numFmtId="167" formatCode="#,##0.00##"/>
    </numFmts>
    <fonts count="2">
    <font><sz val="11"/><name val="Calibri"/><family val="2"/></font>
    <font><b/><sz val="11"/><name val="Calibri"/><family val="2"/></font>
    </fonts>
    <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
    <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
    <cellXfs count="7">
    <xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
    <xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
    <xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
    <xf numFmtId="21" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
    <xf numFmtId="166" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
    <xf numFmtId="167" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
    <xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
    </cellXfs>
    <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
    </styleSheet>

# The sheet, up to its rows. The first is frozen.
sheet: >-
  <worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
  <sheetViews><sheetView workbookViewId="0">
  <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
  <selection pane="bottomLeft" activeCell="A1" sqref="A1"/>
  </sheetView></sheetViews>
  <cols>{columns}</cols>
  <sheetData>
column: <col min="{0}" max="{0}" width="{1}" customWidth="1"/>

# DuckDB SQL for a cell of text, which a spreadsheet never runs as a formula. What XML cannot hold becomes U+FFFD.
text: >-
  if(length(cast({0} as varchar)) > {limit}, error('text_too_long_for_xlsx'), concat(
  '<c t="inlineStr"><is><t xml:space="preserve">',
  regexp_replace(cast({0} as varchar), '[\x00-\x08\x0b\x0c\x0e-\x1f\x{{fffe}}\x{{ffff}}]', chr(65533), 'g')
  .replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;').replace(chr(13), '&#13;'),
  '</t></is></c>'))

# For each pattern of a type's name, the WHEN clause that gives a value as a number. What none takes becomes text.
# Excel counts a 29 February 1900, so its days are right only from March on. It has 25,569 of them before 1970.
numbers:
  date: >-
    when {0} between date '1900-03-01' and date '9999-12-31'
    then concat('<c s="1"><v>', epoch(cast({0} as timestamp)) / 86400 + 25569, '</v></c>')
  timestamp.*: >-
    when cast({0} as date) between date '1900-03-01' and date '9999-12-31'
    then concat('<c s="2"><v>', epoch(cast({0} as timestamp)) / 86400 + 25569, '</v></c>')
  time: when true then concat('<c s="3"><v>', epoch({0}) / 86400, '</v></c>')
  interval: when true then concat('<c s="4"><v>', epoch({0}) / 86400, '</v></c>')
  boolean: when true then concat('<c t="b"><v>', cast({0} as integer), '</v></c>')
  double|float: when isfinite({0}) then concat('<c><v>', {0}, '</v></c>')
  # Excel keeps 15 digits. A decimal with two to four places is shown as an amount, which never rounds it.
  decimal: >-
    when abs(cast({0} as double)) < 1e15
    then concat(if(typeof({0}) similar to '.*,[234]\)', '<c s="5"><v>', '<c><v>'), {0}, '</v></c>')
  .*(int|integer): when abs(cast({0} as double)) < 1e15 then concat('<c><v>', {0}, '</v></c>')
