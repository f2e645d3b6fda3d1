from assay._java import main

main()
