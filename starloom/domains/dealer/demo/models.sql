-- The models that the demo's car dealer sells, with what it pays for one.
create table models (model_id, brand, model, year, cost_cents) as values
    (1, 'Fiat', '500', 2024, 1_350_000),
    (2, 'Renault', 'Clio', 2025, 1_520_000),
    (3, 'Seat', 'León', 2023, 1_980_000),
    (4, 'Škoda', 'Octavia', 2024, 2_390_000),
    (5, 'Peugeot', '3008', 2025, 2_850_000),
    (6, 'Toyota', 'Corolla', 2023, 2_300_000),
    (7, 'Kia', 'Sportage', 2024, 2_690_000),
    (8, 'Volvo', 'XC40', 2025, 3_540_000);
