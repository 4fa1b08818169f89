create table SKU (SKU varchar(20) primary key, Product varchar(45));
insert into SKU values
    ('W1', 'Chef''s knife'), ('W2', 'Paring knife'), ('W3', 'Bread knife'), ('W4', 'Skillet 12"'), ('W5', 'Saucepan'),
    ('W6', 'Dutch oven'), ('W7', 'Wok'), ('W8', 'Loaf tin'), ('W9', 'Rolling pin'), ('W10', 'Mixing bowls'),
    ('W11', 'Pour-over kettle'), ('W12', 'Burr grinder'), ('W13', 'Teapot'), ('W14', 'Salt & pepper mills'),
    ('W15', 'Serving board');

create table ORDERS (OrderID int primary key, SKUs varchar(200), RetailerName varchar(45), OrderDate datetime);
create table ORDER_STATUS (OrderID int primary key, Status varchar(20));
