import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "readable")
public class Readable extends UDF {
  public String evaluate(String page) {
    // Hive passes NULL in whatever the signature says.
    return page == null ? null : page.replace('_', ' ');
  }
}
