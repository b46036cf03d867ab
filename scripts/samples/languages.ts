export interface Language {
  readonly code: string;
  /** Its share of the pages. */
  readonly weight: number;
  /** Hours from UTC to where most of its readers live. */
  readonly offset: number;
  /** Titles are made of these, with `_` for a space. */
  readonly topics: readonly string[];
  /** Patterns for longer titles, with `@` for the topic and `#` for a year. */
  readonly patterns: readonly string[];
}

function language(
  code: string,
  weight: number,
  offset: number,
  topics: string,
  patterns: string,
): Language {
  return {
    code,
    weight,
    offset,
    topics: topics.trim().split(/\s+/),
    patterns: patterns.split(' '),
  };
}

export const LANGUAGES: readonly Language[] = [
  language(
    'en',
    40,
    -5,
    `Main_Page Solar_eclipse Chess Jazz Apache_Hive SQL Photosynthesis Roman_Empire Mount_Everest Coffee Bicycle Penguin
     Volcano Internet Origami Lighthouse Honey_bee Black_hole Rainforest Piano Football Tea Glacier Railway Calculus Opera
     Saturn Bridge Library Weather Cricket Printing_press Octopus Silk_Road Compass Bread Democracy Telescope Marathon Whale
     C#_(programming_language) F#_minor "Heroes"_(album) Rock_'n'_roll AT&T 100%_renewable_energy C++ Café Schrödinger's_cat`,
    'History_of_@ @_in_# List_of_@_topics_(#) Talk:@ Category:@ File:@_#.jpg @_(#_film) @_(#_novel) Special:Search/@_# @_at_the_#_World_Fair',
  ),
  language(
    'de',
    10,
    1,
    'Hauptseite München Fußball Brücke Eisenbahn Käse Österreich Weihnachten Bibliothek Vulkan Zürich Märchen Schach Straßenbahn Brot Nordsee',
    'Geschichte_von_@ @_# Liste_(@,_#) Diskussion:@ Kategorie:@ Datei:@_#.jpg @_(Film,_#)',
  ),
  language(
    'ja',
    10,
    9,
    'メインページ 東京 富士山 将棋 新幹線 寿司 桜 漫画 京都 地震 野球 折り紙 温泉 図書館 俳句 𠮷野',
    '@の歴史 #年の@ @一覧_(#年) ノート:@ Category:@ ファイル:@_#.jpg @_(#年の映画)',
  ),
  language(
    'es',
    9,
    -4,
    'Portada España México Fútbol Volcán Ajedrez Canción Montaña Biblioteca Tango Perú Café Río_Amazonas Ñandú',
    'Historia_de_@ @_en_# Anexo:@_# Discusión:@ Categoría:@ Archivo:@_#.jpg @_(película_de_#)',
  ),
  language(
    'ru',
    8,
    4,
    'Заглавная_страница Москва Шахматы Байкал Футбол Спутник Балет Библиотека Сибирь Чай Вулкан Зима Метро Математика',
    'История_(@) @_в_#_году Список_(@,_#) Обсуждение:@ Категория:@ Файл:@_#.jpg @_(фильм,_#)',
  ),
  language(
    'fr',
    8,
    1,
    "Accueil Paris Échecs Fromage Château Bibliothèque Théâtre Côte_d'Azur Noël Volcan Québec Cinéma Forêt Œuf",
    'Histoire_de_@ @_en_# Liste_(@,_#) Discussion:@ Catégorie:@ Fichier:@_#.jpg @_(film,_#)',
  ),
  language(
    'pt',
    4,
    -2,
    'Página_principal Brasil São_Paulo Futebol Xadrez Vulcão Açúcar Samba Lisboa Café',
    'História_de_@ @_em_# Discussão:@ Ficheiro:@_#.jpg @_(filme_de_#)',
  ),
  language(
    'zh',
    4,
    8,
    '首页 北京 长城 围棋 茶 熊猫 黄河 图书馆 春节 书法',
    '@历史 #年@ Talk:@ File:@_#.jpg @_(#年电影)',
  ),
  language(
    'ar',
    3,
    3,
    'الصفحة_الرئيسية القاهرة شطرنج قهوة مكتبة بركان النيل رياضيات',
    'تاريخ_@ @_# نقاش:@ ملف:@_#.jpg @_(فيلم_#)',
  ),
  language(
    'hi',
    2,
    5,
    'मुखपृष्ठ भारत शतरंज हिमालय क्रिकेट गंगा चाय दिल्ली',
    '@_का_इतिहास #_में_@ वार्ता:@ चित्र:@_#.jpg',
  ),
  language(
    'el',
    2,
    2,
    'Αθήνα Σκάκι Όλυμπος Θέατρο Ηφαίστειο Κρήτη ΟΔΥΣΣΕΑΣ Ελιά',
    'Ιστορία_(@) @_# Συζήτηση:@ Αρχείο:@_#.jpg',
  ),
];
