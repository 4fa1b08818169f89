# The words by which titles, labels and cells are read. An item of a list is a regular expression, down to `per_unit`.

# Words of a column's title, without their accents.
amount: [
  "(amount|amt|balance|price|cost|fee|charge|total|subtotal|sum|value|sale|revenue|income|expense|spend|budget|rate)s?",
  "(debit|credit|withdrawal|deposit|paid|payout|tax|vat|net|gross|profit|margin|discount|refund|salary|wage|bonus)s?",
  "(bill|limit|commission|inflow|outflow|soll|haben|montant|solde|prix|importe|importo|precio|prezzo|valor|monto)s?",
  "(bedrag|prijs|belopp|belop|kwota|cena|castka|сумма|цена)s?",
  '\w*(betrag|preis|saldo|umsatz|kosten|gebuhr|金额|金額)s?',
]
# These can head nothing but amounts. A column Value may hold colours, and one called Paid may hold yes.
only_amount: ["(amount|balance|price|cost|fee|total|debit|credit|withdrawal|deposit|qty|quantity)s?", '\w*betrags?']
balance: [balance, "[a-z]*saldo", solde, kontostand]
count: [qty, quantity, count, units, stock, menge, anzahl, quantite, cantidad, aantal]
calendar_unit: [year, quarter, month, week, day, age]
date: [date, fecha, dato, buchungstag, дата, '\w*(datum|日付|日期)']
# The usual titles of a first column.
label: ["(account|item|name|product|article|model|line|category|description|region|size|konto|artikel)s?"]
identifier: [id, key, code, sku, "no", nr, number]
transaction: [transaction, txn, trx, "transaktions?", transaccion, transacao, transazione, "transacties?"]
# These head digits that are no amount, and whose next value may start with a zero.
code: [
  "(bar|post|zip)?code", zip, plz, "(tele)?phone", mobile, fax, sku, ean, upc, gtin, isbn, iban, account, ip, version,
  "ref(erence)?", blz, bankleitzahl, '\w*(konto|nummer|referenz|referentie)',
]
# Under these, even 4000.10 is a code.
code_with_point: [version, code, account, sku, ip]
# In these columns, a total's row has something else than a sum.
not_added: [price, rate, ratio, margin, share, percent, average, avg, mean, per, balance, saldo, preis, year]

# Labels of rows.
total_prefix: ["grand ", "sub[- ]?", "sous[- ]", zwischen, end, eind]
total: [
  "totals?", totaux, totaal, totale, totalt, sum, summe, summa, "gesamt[a-z]*", suma, razem, celkem, итого, всего,
  合計, 合计, 小計, 小计,
]
# A row that may be the difference of two others.
result: ["((net|gross|operating|other) )*(net|profit|loss|result|surplus|gewinn|ergebnis)"]
mean: [average, avg, mean, durchschnitt, mittelwert, moyenne, promedio, gemiddelde]
median: [median]
min: [min, minimum, lowest]
max: [max, maximum, highest]
row_count: [count, anzahl]
# The record with which a program ends its export. Only in capitals is a trailer surely no product.
trailer: ["(?-i:TRAILER|TRL|FOOTER)", eof, "end of (file|report|data)", "(record|row) count", "number of (records|rows)"]
# A detail about a whole sheet, such as its account or its period.
detail: [
  account, iban, bic, balance, period, from, until, statement, report, company, currency, total, page, created, printed,
  generated, exported, downloaded, '\w*konto\w*', '\w*saldo', zeitraum, solde, compte, cuenta,
]

# Cells.
no_value: ['n\.?/?a\.?', "tb[acd]", "null", none, nan, nil, unknown, pending, 'k\.a\.']
# What may follow a price, as in 4.00 each.
per_unit: [each, 'ea\.?', apiece, '(per|pro|je|par|/) ?\w+\.?']

# Plain words.
currency: [zł, kč, ft, kr, lei, лв, руб, грн, kn, din, fr, sfr, tl, rs, rp, rm, ksh, r, s/, rmb, 円, 元, 원, đ, euro]
# What a date with a month's name may have besides, as in 1st of May or 4 de marzo de 2024.
date_filler: [st, nd, rd, th, of, the, er, le, de, del, den, o, r, г, года, feira]
# The code for a sign that stands for one currency.
currency_codes: {€: EUR, £: GBP, US$: USD, euro: EUR, zł: PLN, Kč: CZK, ₹: INR, R$: BRL}
# The hours ahead of UTC of the time zones that are known by name. CST, IST and BST each stand for several.
time_zones: {
  UTC: 0, GMT: 0, Z: 0, CET: 1, CEST: 2, MEZ: 1, MESZ: 2, EET: 2, EEST: 3, JST: 9,
  EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7, AEST: 10, AEDT: 11,
}
# The languages whose names of months are read. Croatian is missing, since its names stand for other months in Polish
# and Czech.
languages: [en, en_GB, de, de_AT, fr, es, it, pt, nl, sv, da, nb, fi, pl, cs, sk, hu, ro, bg, el, ru, uk, tr, id]
# Their names of the weekdays, and then of each month, without case and accents. A test holds them to Unicode's locale
# data, which takes 0.2 s to load. Spreadsheets also write mrz, fev and aou.
calendar:
  - car carsamba cmt cs csutortok ct ctvrtek cum cuma cumartesi czw czwartek di dienstag dim dimanche dinsdag do dom
    domenica domingo donderdag donnerstag dum duminica fr fre fredag freitag fri friday gio giovedi h hetfo jeu jeudi
    joi jue jueves jum jumat k kam kamis ke kedd keskiviikkona la lauantaina lor lordag lun lundi lunedi lunes luni
    lør lørdag ma maanantaina maandag man mandag mardi martedi martes marti mer mercoledi mercredi mi mie miercoles
    miercuri min minggu mittwoch mo mon monday montag ne nedela nedele niedz niedziela ons onsdag p pa patek pazar
    pazartesi pe pentek per perjantaina persembe pi piatek piatok po pon pondeli pondelok poniedziałek pt pzt qua
    quarta-feira qui quinta-feira rab rabu sa sab sabado sabato sabtu sal salı sam sambata samedi samstag sat saturday
    seg segunda-feira sel selasa sen senin sex sexta-feira so sob sobota son sondag sonntag sr sroda st streda stvrtok
    su sun sunday sunnuntaina sze szerda szo szombat søn søndag ter terca-feira thu thursday ti tiistaina tir tirs
    tirsdag tis tisdag to tor tors torsdag torstaina tue tuesday ut utery utorok v vasarnap ven vendredi venerdi vie
    viernes vin vineri vr vrijdag wed wednesday wo woensdag wt wtorek za zaterdag zo zondag δευ δευτερα κυρ κυριακη
    παρ παρασκευη πεμ πεμπτη σαβ σαββατο τετ τεταρτη τρι τριτη воскресенье вс вт вторник вівторок нд неделя неділя
    пʼятниця петък пн понеделник понедельник понеділок пт пятница сб середа ср среда сряда суббота субота събота
    четвер четверг четвъртък чт
  - ene enero gen gennaio ian ianuarie jan janeiro janner januar januara januari january janv janvier led leden ledna
    oca ocak sty styczen stycznia tammi tammikuu tammikuuta ιαν ιανουαριοσ ιανουαριου січ січень січня янв январь
    января яну януари
  - feb febbraio febr febrero februar februara februari februarie february fev fevereiro fevr fevrier helmi helmikuu
    helmikuuta lut lutego luty sub subat uno unor unora φεβ φεβρουαριοσ φεβρουαριου лют лютии лютого фев февр февраль
    февраля февруари
  - bre brezen brezna maalis maaliskuu maaliskuuta maart mar marc marca march marcius marco marec maret mars mart
    martie marts marz marzec marzo mrt mrz μαρ μαρτιοσ μαρτιου бер березень березня мар март марта
  - abr abril apr april aprila aprile aprilie aprilis avr avril dub duben dubna huhti huhtikuu huhtikuuta kwi kwiecien
    kwietnia nis nisan απρ απριλιοσ απριλιου апр апрель апреля април квіт квітень квітня
  - kve kveten kvetna mag maggio mai maio maj maja majus may mayo mayıs mei touko toukokuu toukokuuta μαι μαιοσ μαιου
    маи мая трав травень травня
  - cerven cervna cvn cze czerwca czerwiec giu giugno haz haziran iun iunie juin jun juna june junho juni junio junius
    kesa kesakuu kesakuuta ιουν ιουνιοσ ιουνιου июн июнь июня черв червень червня юни
  - cervence cervenec cvc heina heinakuu heinakuuta iul iulie juil juillet jul jula julho juli julio julius july lip
    lipca lipiec lug luglio tem temmuz ιουλ ιουλιοσ ιουλιου июл июль июля лип липень липня юли
  - ago agosto agu agustos agustus aou aout aug august augusta augusti augustus augusztus elo elokuu elokuuta sie
    sierpien sierpnia srp srpen srpna αυγ αυγουστοσ αυγουστου авг август августа серп серпень серпня
  - eyl eylul sep sept september septembra septembre septembrie septiembre set setembro settembre syys syyskuu
    syyskuuta szept szeptember wrz wrzesien wrzesnia zar zari σεπ σεπτεμβριοσ σεπτεμβριου вер вересень вересня сент
    сентябрь сентября сеп септември
  - eki ekim loka lokakuu lokakuuta oct october octobre octombrie octubre okt oktober oktobra ott ottobre out outubro
    paz pazdziernik pazdziernika rij rijen rijna οκτ οκτωβριοσ οκτωβριου жовт жовтень жовтня окт октомври октябрь
    октября
  - kas kasım lis listopad listopada listopadu marras marraskuu marraskuuta noiembrie nov november novembra novembre
    novembro noviembre νοε νοεμβριοσ νοεμβριου лист листопад листопада ное ноември нояб ноябрь ноября
  - ara aralık dec december decembra decembre decembrie des desember dez dezember dezembro dic dicembre diciembre gru
    grudnia grudzien joulu joulukuu joulukuuta pro prosince prosinec δεκ δεκεμβριοσ δεκεμβριου груд грудень грудня дек
    декабрь декабря декември
