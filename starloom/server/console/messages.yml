number_out_of_range:
  text: "{what} is a whole number from {lowest} to {highest:,}."
no_such_source_table:
  text: The source has no such table.
name_not_offered:
  text: That is none of the names that are offered. One that could hold passwords or other secrets never is.
title_chosen_twice:
  text: "“{title}” is chosen for two columns. Choose another for one of them."
no_such_encoding:
  text: That is no encoding. Choose one from the list.
upload_of_wrong_kind:
  status: 415
  text: "{name} cannot be used here. Choose {accepted}."
upload_too_large:
  status: 413
  text: "{name} is over the limit of {limit} for {kind}."
upload_over:
  text: That upload is over. Choose the files again.
no_such_page:
  status: 404
  text: There is no such page.
files_are_not_uploads:
  text: "Its files are read from {path}. Put the new ones there."
form_expired:
  text: That form is from before the server was started. Please fill it in again.
no_more_tables:
  text: Starloom reads all the tables that it knows of this source already.
file_not_chosen:
  text: Choose a file.
no_such_source:
  status: 404
  text: There is no such source.
source_name_missing:
  text: Give the source a name, such as Budget.
preview_closed:
  status: 404
  text: That preview is closed. The first page lists every source that was added.
mail_password_missing:
  text: Type the password of the mail account.
mail_login_not_ascii:
  text: >-
    Starloom cannot sign in to a mail server with accents or other alphabets in the user or the password. Use a
    login without them, such as an app password.
chat_address_invalid:
  text: That is none of the addresses listed here, or it lacks a part. Copy it whole.
mailbox_invalid:
  text: Type both mail addresses in full, such as me@example.com.
mail_server_invalid:
  text: The mail server is a name such as smtp.example.com, and its port is often 587 or 465.
schedule_invalid:
  text: "Choose how often, and a time of day such as 06:30."
schedule_subject_invalid:
  text: Choose what to update.
currency_invalid:
  text: Type the code of a currency, such as EUR, USD or PLN.
columns_are_fixed:
  text: This source has fixed columns. Mend the file, and upload it again.
only_file:
  text: That is its only file. Remove the source instead.
no_such_table:
  status: 404
  text: There is no such table.
last_run_failed:
  text: "The last run did not finish. {cause}"
source_not_offered:
  text: There is no such source.
