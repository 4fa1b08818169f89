-- It has no primary key.
create table SweetProductionTable (name varchar(20), amount double(10,2));
