create table country (idcountry int primary key, name varchar(45));
insert into country values (1, 'Spain'), (2, 'Portugal');

create table city (idcity int primary key, name varchar(45), idcountry int);
insert into city values (1, 'Madrid', 1), (2, 'Valencia', 1), (3, 'Málaga', 1), (4, 'Lisbon', 2), (5, 'Porto', 2);

create table branch (idbranch int primary key, name varchar(45), idcity int);
insert into branch values
    (1, 'Madrid North', 1), (2, 'Madrid South', 1), (3, 'Valencia', 2), (4, 'Málaga', 3),
    (5, 'Lisbon', 4), (6, 'Porto', 5);

create table car (idcar int primary key, idmodel int, color varchar(20), cost decimal(12,2));
create table sale (idsale int primary key, idcar int, idcustomer int, idbranch int, date date, price decimal(12,2));
