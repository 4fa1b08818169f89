create table category (idcategory int primary key, name varchar(45));
insert into category values (1, 'Private'), (2, 'Business'), (3, 'Fleet');

create table customer (idcustomer int primary key, firstname varchar(45), lastname varchar(45), idcategory int);
