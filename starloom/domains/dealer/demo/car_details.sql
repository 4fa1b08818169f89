-- The dealer's workbook of car models. A planted fault: the first is listed again at the end.
create table sheet as
select model_id as "Id Model", brand as "Brand", model as "Model", year as "Year"
from (select model_id as place, * from models union all select 99, * from models where model_id = 1)
order by place;
