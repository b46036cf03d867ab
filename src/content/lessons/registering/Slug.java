import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

// ADD JAR slug.jar;
// CREATE TEMPORARY FUNCTION slug AS 'Slug';
@Description(
    name = "slug",
    value = "_FUNC_(text) - makes text fit for a URL",
    extended = "SELECT _FUNC_('Main Page');")
public class Slug extends UDF {
  public String evaluate(String text) {
    if (text == null) return null;
    return text.toLowerCase(Locale.ROOT).replace(' ', '-');
  }
}
