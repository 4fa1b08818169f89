sources:
  - name: paypal
    description: PayPal's statement and activity downloads, in English, German, French or Spanish.
    loader: starloom
    schema: "{{ target.schema }}"
    config:
      meta:
        domain: providers
        starloom_labels:
          name: PayPal
          title: PayPal
          hint: Its statement or activity downloads. They give the fees, the refunds and the payouts.
          rank: 4
          file: PayPal download
          file_help: >-
            From PayPal's reports, download the monthly statement as CSV, or the activity download with the columns
            Gross, Fee, Net, Balance, Transaction ID, Invoice Number and Reference Txn ID.
      loaded_at_query: "{{ starloom.synced_at(this) }}"
      freshness:
        warn_after: {count: 1, period: day}
    tables:
      - name: transactions
        identifier: paypal__transactions
        description: Every row of every download, so a transaction is here once for each file that has it.
        config:
          meta: {key: [file_name, place_in_file], totals: false, starloom_labels: {name: "", record: Transaction}}
        columns:
          - name: file_name
            data_type: varchar
            description: The download that has the row.
            config: {meta: {holds: file}}
          - name: place_in_file
            data_type: bigint
            description: The row's place in that download.
            config: {meta: {holds: row}}
          - name: transaction_date
            description: The day of the transaction.
            data_type: date
            config: {meta: {titles: [Date, Datum, Fecha]}}
          - name: transaction_type
            description: The provider's word for its type.
            data_type: varchar
            config: {meta: {titles: [Type, Typ, Tipo, Description, Beschreibung, Descripción]}}
          - name: status
            description: Such as Completed or Denied. Only the activity download has it.
            data_type: varchar
            config: {meta: {titles: [Status, État, Estado], optional: true}}
          - name: currency
            description: The currency's ISO code.
            data_type: varchar
            config: {meta: {titles: [Currency, Währung, Devise, Divisa]}}
          - name: gross
            description: The amount before the fee.
            data_type: decimal(18,4)
            config: {meta: {titles: [Gross, Brutto, Brut, Avant commission, Bruto]}}
          - name: fee
            description: PayPal's fee. Negative.
            data_type: decimal(18,4)
            config: {meta: {titles: [Fee, Entgelt, Gebühr, Frais, Commission, Comisión, Tarifa], optional: true}}
          - name: net
            description: What it did to the balance.
            data_type: decimal(18,4)
            config: {meta: {titles: [Net, Netto, Neto]}}
          - name: balance
            description: The balance in its currency after it.
            data_type: decimal(18,4)
            config: {meta: {titles: [Balance, Guthaben, Solde, Saldo], optional: true}}
          - name: transaction_id
            description: The provider's id for it.
            data_type: varchar
            config:
              meta:
                titles: [Transaction ID, Transaktionscode, N° de transaction, Numéro de transaction, Id. de transacción]
          - name: invoice_number
            data_type: varchar
            description: The first number of the invoice field, which can go on with the buyer's name.
            config:
              meta:
                titles:
                  - Invoice ID
                  - Invoice Number
                  - Rechnungsnummer
                  - Numéro de facture
                  - Identifiant de facture
                  - Id. de factura
                  - Número de factura
                keep: '^[^\d@]*?((?:\b[A-Z]{1,4}-){0,2}\d+(?:[-/.]\d+)*)(?!\S*@)'
                optional: true
          - name: reference_id
            description: The id of the transaction that it refers to.
            data_type: varchar
            config:
              meta:
                titles:
                  - Reference Txn ID
                  - Zugehöriger Transaktionscode
                  - Numéro de la transaction de référence
                  - Id. de referencia de trans.
                optional: true
          - name: balance_impact
            description: "`Credit`, `Debit`, or `Memo` where it moves no money."
            data_type: varchar
            config:
              meta:
                titles: [Balance Impact, Auswirkung auf Guthaben, Impact sur le solde, Repercusiones en el saldo]
                optional: true
