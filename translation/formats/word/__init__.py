"""WordprocessingML, the XML inside a DOCX file."""
