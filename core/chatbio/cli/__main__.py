from chatbio.cli import main

main()
