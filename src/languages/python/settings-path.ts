/** A module or package of a framework's settings, and not the view or form with which users edit theirs. */
export const SETTINGS_PATH =
  /(?<!(^|\/)(views|forms|routes|routers|handlers|serializers))(^|\/)\w*settings(\/\w+)?\.py$/;
