document.title = "Homeward";
