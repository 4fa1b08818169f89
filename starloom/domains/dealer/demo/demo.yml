position: 20
headlines:
  Cars sold: count(*) from fct_sales
  Dealer profit: sum(profit) from fct_sales

# The rows of the workbook. `cost` is what the dealer pays, in cents.
models:
  - {id: 1, brand: Fiat, model: "500", year: 2024, cost: 1_350_000}
  - {id: 2, brand: Renault, model: Clio, year: 2025, cost: 1_520_000}
  - {id: 3, brand: Seat, model: León, year: 2023, cost: 1_980_000}
  - {id: 4, brand: Škoda, model: Octavia, year: 2024, cost: 2_390_000}
  - {id: 5, brand: Peugeot, model: "3008", year: 2025, cost: 2_850_000}
  - {id: 6, brand: Toyota, model: Corolla, year: 2023, cost: 2_300_000}
  - {id: 7, brand: Kia, model: Sportage, year: 2024, cost: 2_690_000}
  - {id: 8, brand: Volvo, model: XC40, year: 2025, cost: 3_540_000}
# A made-up name is a place and a trade, such as Alba Taxis.
places: [Alba, Brisa, Costa, Delta, Estrella, Faro, Granito, Horizonte, Isla, Luna, Río, Sol]
trades: [Taxis, Couriers, Rentals, Catering, Builders, Tours, Clinic, Farms, Studio]
colors: [white, white, grey, grey, black, blue, red]
